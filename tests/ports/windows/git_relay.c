// A git.exe for Wine, which has this machine's real git do the work. Wine can start a Linux
// program, but cannot give it pipes or wait for it. So Python calls back twice: once for git's
// input and output, and once for its exit status.
#include <winsock2.h>

#include <stdio.h>
#include <wchar.h>

static SOCKET streams;

static DWORD WINAPI pass_input_on(void *unused) {
    char bytes[4096];
    for (DWORD size;
         ReadFile(GetStdHandle(STD_INPUT_HANDLE), bytes, sizeof bytes, &size, NULL) && size;)
        send(streams, bytes, (int)size, 0);
    shutdown(streams, SD_SEND);
    return 0;
}

static void pass_output_back(void) {
    char bytes[1 << 16];
    DWORD written;
    for (int size; (size = recv(streams, bytes, sizeof bytes, 0)) > 0;)
        WriteFile(GetStdHandle(STD_OUTPUT_HANDLE), bytes, (DWORD)size, &written, NULL);
}

int wmain(void) {
    WSAStartup(MAKEWORD(2, 2), &(WSADATA){0});
    SOCKET listener = socket(AF_INET, SOCK_STREAM, 0);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    if (bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 2) ||
        getsockname(listener, (struct sockaddr *)&address, &(int){sizeof address}))
        return EXIT_FAILURE;
    // stvalidate quotes every word, so this is our name and then git's arguments.
    static wchar_t line[32768];
    swprintf(line, ARRAYSIZE(line),
             L"/usr/bin/python3 -ISc \"import socket as s, subprocess, sys; "
             L"streams, outcome = (s.create_connection(('127.0.0.1', %d)) for _ in range(2)); "
             L"streams.setsockopt(s.IPPROTO_TCP, s.TCP_NODELAY, 1); "
             L"status = subprocess.call(['/usr/bin/git', *sys.argv[2:]], stdin=streams, "
             L"stdout=streams); "
             L"outcome.send(str(status).encode())\" %ls",
             ntohs(address.sin_port), GetCommandLineW());
    STARTUPINFOW startup = {.cb = sizeof startup};
    if (!CreateProcessW(L"Z:\\usr\\bin\\python3", line, NULL, NULL, FALSE, 0, NULL, NULL, &startup,
                        &(PROCESS_INFORMATION){0}))
        return EXIT_FAILURE;
    streams = accept(listener, NULL, NULL);
    SOCKET outcome = accept(listener, NULL, NULL);
    setsockopt(streams, IPPROTO_TCP, TCP_NODELAY, (const char *)&(int){1}, sizeof(int));
    CreateThread(NULL, 0, pass_input_on, NULL, 0, NULL);
    pass_output_back();
    char status[8] = "1";
    recv(outcome, status, sizeof status - 1, 0);
    return atoi(status);
}
