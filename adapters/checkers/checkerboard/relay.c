/* A CheckerBoard engine DLL that starts plyworks-checkers.exe beside it, and passes each call on as a line.
 * It knows nothing of checkers. dialect.py describes the lines.
 *
 * CheckerBoard calls enginecommand from its window while getmove runs on another thread. Both poll the pipe
 * under one lock, so the DLL has no thread of its own to stop when it is unloaded. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

#define EXPORT __declspec(dllexport) int WINAPI
#define ENGINE "plyworks-checkers.exe"
#define HUNG ENGINE " stopped answering, and was closed. The next move starts it again"
#define SETTINGS L"Software\\Plyworks\\CheckerBoard\\"

enum {
    STATUS_SIZE = 1024,
    REPLY_SIZE = 256, /* the API promises 1024, but CheckerBoard's dialogs pass less */
    LINE_SIZE = 1 << 16,
    PIPE_SIZE = 1 << 18, /* more than is ever left unanswered, so that a write cannot block */
    PATH_SIZE = 1024,
    PING_MS = 1000,
    PATIENCE_MS = 30000, /* an engine that is silent for this long has hung */
    QUIT_MS = 2000,
    JOB_LIST = 0x2000D, /* PROC_THREAD_ATTRIBUTE_JOB_LIST, which mingw lacks */
    CELLS = 64,
    UNKNOWN_RESULT = 3,
};
enum { UNHANDLED, HANDLED, SETTING }; /* the kinds of reply */

/* A request that awaits its answer. */
typedef struct {
    unsigned number;
    enum { WAITING, ANSWERED, FAILED } state;
    char text[STATUS_SIZE]; /* the answer, or why there is none */
} Request;

static HMODULE self;
static CRITICAL_SECTION lock;           /* guards all that follows */
static CRITICAL_SECTION command_turn;   /* lets one enginecommand wait at a time */
static HANDLE job, process, to_engine, from_engine;
static ULONGLONG heard_at, pinged_at;
static BOOL has_hung; /* then only a move starts it again, or every command would hold up the window */
static unsigned requests;
static Request search, command;
static char *status_bar; /* CheckerBoard's, during a search */
static char unread[LINE_SIZE];
static size_t unread_size;

/* Text */

static void recode(const char *text, UINT from, char *out, int size, UINT to) {
    int length = (int)strlen(text) + 1;
    wchar_t *wide = calloc(length, sizeof *wide);
    out[0] = 0;
    if (wide && MultiByteToWideChar(from, 0, text, length, wide, length)) {
        WideCharToMultiByte(to, 0, wide, -1, out, size - 1, NULL, NULL);
        out[size - 1] = 0;
    }
    free(wide);
}

static void replace(char *text, char old, char new) {
    while ((text = strchr(text, old))) *text = new;
}

static void send_line(const char *line) {
    DWORD written;
    WriteFile(to_engine, line, (DWORD)strlen(line), &written, NULL);
    WriteFile(to_engine, "\n", 1, &written, NULL);
}

/* Settings, which CheckerBoard leaves to an engine to keep. Each copy of the DLL has its own. */

static HKEY open_settings(void) {
    wchar_t path[PATH_SIZE] = L"", name[2 * PATH_SIZE] = SETTINGS;
    HKEY key = NULL;
    GetModuleFileNameW(self, path, PATH_SIZE - 1);
    RegCreateKeyW(HKEY_CURRENT_USER, wcscat(name, wcsrchr(path, L'\\') + 1), &key);
    return key;
}

static void keep_setting(const char *text) {
    char name[64];
    HKEY key = open_settings();
    if (sscanf(text, "%*s %63s", name) == 1)
        RegSetValueExA(key, name, 0, REG_SZ, (const BYTE *)text, (DWORD)strlen(text) + 1);
    RegCloseKey(key);
}

static void send_command(unsigned number, const char *text) {
    static char line[LINE_SIZE];
    int start = sprintf(line, "command %u ", number);
    recode(text, CP_ACP, line + start, LINE_SIZE - start, CP_UTF8);
    replace(line, '\n', ' ');
    send_line(line);
}

static void send_settings(void) {
    HKEY key = open_settings();
    for (DWORD index = 0;; index++) {
        char name[64], text[PATH_SIZE] = "";
        DWORD name_size = sizeof name, size = sizeof text - 1;
        if (RegEnumValueA(key, index, name, &name_size, NULL, NULL, (BYTE *)text, &size)) break;
        send_command(0, text);
    }
    RegCloseKey(key);
}

/* The process */

static void close_handle(HANDLE *handle) {
    if (*handle) CloseHandle(*handle);
    *handle = NULL;
}

/* Closing the job kills whatever still runs. */
static void end_engine(void) {
    close_handle(&to_engine);
    close_handle(&from_engine);
    close_handle(&job);
    close_handle(&process);
    unread_size = 0;
}

/* Gives the reason to whoever is waiting. The next call starts a new engine. */
static void fail(const char *reason, DWORD code) {
    Request *waiting[] = {&search, &command};
    for (int i = 0; i < 2; i++) {
        if (waiting[i]->state != WAITING) continue;
        waiting[i]->state = FAILED;
        snprintf(waiting[i]->text, STATUS_SIZE, reason, code);
    }
    end_engine();
}

/* Born in a job, the engine cannot outlive CheckerBoard, even after a crash. Gives Windows' error, or 0. */
static DWORD create_process(HANDLE input, HANDLE output) {
    wchar_t path[PATH_SIZE + 32] = L"", arguments[] = L"" ENGINE " --protocol checkerboard";
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
        .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
    void *attributes[32];
    SIZE_T size = sizeof attributes;
    STARTUPINFOEXW startup = {
        {.cb = sizeof startup, .dwFlags = STARTF_USESTDHANDLES | STARTF_FORCEOFFFEEDBACK,
         .hStdInput = input, .hStdOutput = output, .hStdError = output},
        (LPPROC_THREAD_ATTRIBUTE_LIST)attributes};
    PROCESS_INFORMATION child;
    GetModuleFileNameW(self, path, PATH_SIZE);
    wcscpy(wcsrchr(path, L'\\') + 1, L"" ENGINE);
    SetHandleInformation(input, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    SetHandleInformation(output, HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    job = CreateJobObjectW(NULL, NULL);
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, JOB_LIST, &job, sizeof job, NULL, NULL);
    DWORD flags = CREATE_NO_WINDOW | EXTENDED_STARTUPINFO_PRESENT;
    if (!CreateProcessW(path, arguments, NULL, NULL, TRUE, flags, NULL, NULL, &startup.StartupInfo, &child))
        return GetLastError();
    process = child.hProcess;
    CloseHandle(child.hThread);
    return 0;
}

static void start_engine(void) {
    HANDLE input = NULL, output = NULL;
    BOOL piped = CreatePipe(&input, &to_engine, NULL, PIPE_SIZE) &&
                 CreatePipe(&from_engine, &output, NULL, PIPE_SIZE);
    DWORD error = piped ? create_process(input, output) : GetLastError();
    close_handle(&input);
    close_handle(&output);
    if (error == ERROR_FILE_NOT_FOUND)
        fail(ENGINE " is missing: put it in the same folder as this DLL", 0);
    else if (error)
        fail(ENGINE " cannot be started (error %lu). It needs 64-bit Windows", error);
    else
        send_settings();
}

/* Requests */

static void take_line(char *line) {
    unsigned number;
    int start = 0;
    if (!strncmp(line, "status ", 7) && status_bar) {
        recode(line + 7, CP_UTF8, status_bar, STATUS_SIZE, CP_ACP);
    } else if (sscanf(line, "answer %u %n", &number, &start) == 1 && start) {
        Request *request = number == search.number ? &search : &command;
        if (number != request->number || request->state != WAITING) return;
        recode(line + start, CP_UTF8, request->text, STATUS_SIZE, CP_ACP);
        request->state = ANSWERED;
    }
}

/* Takes in what the engine has written, without waiting. False at the end of its output. */
static BOOL read_lines(void) {
    DWORD size;
    if (!PeekNamedPipe(from_engine, NULL, 0, NULL, &size, NULL)) return FALSE;
    if (!size) return TRUE;
    if (unread_size == LINE_SIZE) unread_size = 0; /* no line of ours is so long */
    if (!ReadFile(from_engine, unread + unread_size, LINE_SIZE - unread_size, &size, NULL)) return FALSE;
    heard_at = GetTickCount64();
    char *line = unread, *end, *last = unread + unread_size + size;
    for (; (end = memchr(line, '\n', last - line)); line = end + 1) {
        *end = 0;
        take_line(line);
    }
    memmove(unread, line, unread_size = last - line);
    return TRUE;
}

static void poll_engine(void) {
    if (!read_lines()) {
        fail(ENGINE " has ended unexpectedly. The next move starts it again", 0);
    } else if (pinged_at > heard_at + PATIENCE_MS) {
        has_hung = TRUE;
        fail(HUNG, 0);
    } else if (GetTickCount64() >= pinged_at + PING_MS) {
        if (GetTickCount64() > pinged_at + PATIENCE_MS) heard_at = GetTickCount64(); /* the PC was asleep */
        pinged_at = GetTickCount64();
        send_line("ping");
    }
}

/* Takes the lock, and numbers a request. False if there is no engine to send it to. */
static BOOL begin(Request *request) {
    EnterCriticalSection(&lock);
    if (process && !read_lines()) fail(ENGINE " has ended unexpectedly", 0);
    request->number = ++requests;
    request->state = WAITING;
    heard_at = pinged_at = GetTickCount64();
    if (request == &search) has_hung = FALSE;
    if (has_hung)
        fail(HUNG, 0);
    else if (!process)
        start_engine();
    return request->state == WAITING;
}

/* The lock is free while it sleeps. */
static void await(Request *request, const volatile int *playnow) {
    timeBeginPeriod(1); /* or Sleep(1) takes 15.6 ms */
    while (request->state == WAITING) {
        if (playnow && *playnow) {
            send_line("stop");
            playnow = NULL;
        }
        LeaveCriticalSection(&lock);
        Sleep(1);
        EnterCriticalSection(&lock);
        if (request->state == WAITING) poll_engine();
    }
    timeEndPeriod(1);
}

/* The API */

EXPORT getmove(int board[CELLS], int color, double maxtime, char *status, int *playnow, int info, int moreinfo,
               void *move) {
    static const char digits[] = "0123456789abcdef";
    char cells[CELLS + 1] = "", line[512];
    int result = UNKNOWN_RESULT;
    (void)move; /* in English checkers CheckerBoard finds the move from the board */
    for (int i = 0; i < CELLS; i++) cells[i] = digits[board[i] & 15];
    if (begin(&search)) {
        snprintf(line, sizeof line, "getmove %u %s %d %g %d %d", search.number, cells, color, maxtime, info,
                 moreinfo);
        replace(line, ',', '.'); /* whatever the host's locale */
        send_line(line);
        status_bar = status;
        await(&search, playnow);
        status_bar = NULL;
    }
    if (search.state == FAILED)
        strcpy(status, search.text);
    else if (sscanf(search.text, "%d %64[0-9a-f]", &result, cells) == 2 && strlen(cells) == CELLS)
        for (int i = 0; i < CELLS; i++) board[i] = (int)(strchr(digits, cells[i]) - digits);
    LeaveCriticalSection(&lock);
    return result;
}

EXPORT enginecommand(const char *text, char *reply) {
    int kind = UNHANDLED, start = 0;
    EnterCriticalSection(&command_turn);
    if (begin(&command)) {
        send_command(command.number, text);
        await(&command, NULL);
    }
    if (command.state == ANSWERED)
        sscanf(command.text, "%d %n", &kind, &start);
    else if (!strcmp(text, "name") || !strcmp(text, "about")) /* CheckerBoard shows these two */
        kind = HANDLED;
    lstrcpynA(reply, command.text + start, REPLY_SIZE);
    replace(reply, '\t', '\n');
    if (kind == SETTING) keep_setting(text);
    LeaveCriticalSection(&lock);
    LeaveCriticalSection(&command_turn);
    return kind != UNHANDLED;
}

BOOL WINAPI DllMain(HINSTANCE module, DWORD event, void *reserved) {
    (void)reserved;
    if (event == DLL_PROCESS_ATTACH) {
        self = module;
        search.state = command.state = ANSWERED;
        InitializeCriticalSection(&lock);
        InitializeCriticalSection(&command_turn);
    } else if (event == DLL_PROCESS_DETACH && process) {
        send_line("quit"); /* a one-file engine that ends by itself removes its temporary folder */
        WaitForSingleObject(process, QUIT_MS);
        end_engine();
    }
    return TRUE;
}
