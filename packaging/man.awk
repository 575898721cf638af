# Makes the man page from the text of --help.
function line(text) { gsub(/\\/, "\\e", text); gsub(/-/, "\\-", text); print "\\&" text }

BEGIN {
    print ".TH STVALIDATE 1 \"\" \"stvalidate " version "\""
    print ".SH NAME\nstvalidate \\- check Sion Tower levels\n.SH SYNOPSIS"
}
NR <= 2 { sub(/^[^:]*: +/, ""); line($0); print ".br"; next }
NR == 3 { print ".SH DESCRIPTION"; next }
/^[A-Z][a-z]*:$/ { sub(/:/, ""); print ".SH " toupper($0); next }
/^$/ { print ".PP"; next }
/^  +[^ ].*  / && !/^          / {
    sub(/^ +/, ""); split($0, parts, /  +/)
    print ".TP"; line(parts[1]); line(parts[2]); next
}
{ sub(/^ +/, ""); line($0) }
END { print ".SH SEE ALSO\nThe manual in share/doc/sion\\-tower\\-tools/docs." }
