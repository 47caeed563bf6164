/* Calls an engine DLL as CheckerBoard does, at the bidding of test_checkerboard_dll.py: there is no 32-bit
 * Python to do it with. Started as an engine, it plays one that has hung. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

static int(WINAPI *getmove)(int *, int, double, char *, int *, int, int, void *);
static int(WINAPI *enginecommand)(const char *, char *);
static int board[64], color, playnow, info, moreinfo, result;
static double maxtime;
static char status[1024];

static DWORD WINAPI search(void *move) {
    result = getmove(board, color, maxtime, status, &playnow, info, moreinfo, move);
    playnow = 0;
    return 0;
}

int main(int argc, char **argv) {
    static char line[1 << 17], reply[1024], move[512];
    HMODULE dll = NULL;
    HANDLE thread = NULL;
    if (argc != 2) Sleep(INFINITE);
    while (fgets(line, sizeof line, stdin)) {
        line[strcspn(line, "\r\n")] = 0;
        if (!strcmp(line, "load")) {
            dll = LoadLibraryA(argv[1]);
            getmove = (void *)GetProcAddress(dll, "getmove");
            enginecommand = (void *)GetProcAddress(dll, "enginecommand");
            printf("%d", getmove && enginecommand);
        } else if (!strcmp(line, "unload")) {
            printf("%d", FreeLibrary(dll));
        } else if (!strncmp(line, "command ", 8)) {
            int handled = enginecommand(line + 8, reply);
            for (char *at; (at = strchr(reply, '\n'));) *at = '|';
            printf("%d %s", handled, reply);
        } else if (!strncmp(line, "prepare ", 8)) {
            for (int i = 0; i < 64; i++) sscanf(line + 8 + i, "%1x", (unsigned *)&board[i]);
            sscanf(line + 8 + 64, "%d %lf %d %d", &color, &maxtime, &info, &moreinfo);
            status[0] = 0;
        } else if (!strcmp(line, "search")) {
            search(move);
        } else if (!strcmp(line, "start")) {
            thread = CreateThread(NULL, 0, search, move, 0, NULL);
        } else if (!strcmp(line, "playnow")) {
            playnow = 1;
        } else if (!strcmp(line, "status")) {
            printf("%s", status);
        } else if (!strcmp(line, "wait")) {
            if (thread) WaitForSingleObject(thread, INFINITE);
            printf("%d ", result);
            for (int i = 0; i < 64; i++) printf("%x", board[i]);
        }
        printf("\n");
        fflush(stdout);
    }
    return 0;
}
