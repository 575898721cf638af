# Completion for bash. The words come from stvalidate itself.
_stvalidate() {
    local current=${COMP_WORDS[COMP_CWORD]} words=
    case ${COMP_WORDS[COMP_CWORD - 1]} in
    --ignore | explain) words=$("$1" explain | awk '/^  / { print $1 }') ;;
    --format) words='text json sarif github' ;;
    --dialect) words='sion-tower ogre' ;;
    --shape) words='best plane box oriented sphere' ;;
    --player) words='idle stand kite' ;;
    --spell) words='fire gea blizzard' ;;
    level) words='list rename move remove' ;;
    rename | move | remove)
        words=$("$1" level list --format json 2>/dev/null | awk -F'"' '$2 == "id" { print $4 }')
        ;;
    hook) words='install uninstall' ;;
    *)
        if [[ $current == -* ]]; then
            words=$("$1" --help | grep -o -- '--[a-z-]*[a-z]' | sort -u)
        elif ((COMP_CWORD == 1)) && [[ $current ]]; then
            words=$("$1" --help | awk '/^Commands:/ { found = 1 } found && /^  [a-z]/ && !seen[$1]++ { print $1 }')
        fi
        ;;
    esac
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
}
complete -o default -F _stvalidate stvalidate
