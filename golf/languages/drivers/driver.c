/* The driver for C functions, linked with the entry. ENTRY is its name and RETURNS its type. */
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FINISHED = 86, MOST_ARGUMENTS = 3, MOST_ITEMS = 64 };

#define QUOTED(name) #name
#define NAME_OF(name) QUOTED(name)
/* Under another name, so that an entry may be called anything that a header here declares. */
extern char entry_code[] __asm__(NAME_OF(__USER_LABEL_PREFIX__) NAME_OF(ENTRY));

static char mark[32];
static int replies;
static sigjmp_buf recovery;

static void reply(char kind, const char *text) {
    fflush(stdout);
    dprintf(replies, "%s:%c%.1200s%s;", mark, kind, text, mark);
}

static void recover(int signal_number) { siglongjmp(recovery, signal_number); }

/* An integer or a pointer: both travel in one register, as old-style C assumes. */
static intptr_t argument(char *text, int place, int is_character) {
    static int numbers[MOST_ARGUMENTS][MOST_ITEMS];
    static char *strings[MOST_ARGUMENTS][MOST_ITEMS], bytes[MOST_ARGUMENTS][MOST_ITEMS];
    char kind = *text++;
    if (kind == 'i') return atoi(text);
    memset(numbers[place], 0, sizeof numbers[place]);
    memset(strings[place], 0, sizeof strings[place]);
    if (kind == 's') return is_character ? *text : (intptr_t)strncpy(bytes[place], text, MOST_ITEMS);
    for (int count = 0; text; count++) {
        strings[place][count] = strsep(&text, "\x1f");
        numbers[place][count] = atoi(strings[place][count]);
    }
    return kind == 'S' ? (intptr_t)strings[place] : (intptr_t)numbers[place];
}

#if !RETURNS_NOTHING
static void reply_number(long double value) {
    char text[64];
    snprintf(text, sizeof text, "%.17Lg", value);
    reply('v', text);
}

static void reply_text(const char *value) {
    if (!value) reply('o', "NULL");
    else reply(strlen(value) > 65536 ? 'l' : 's', strlen(value) > 65536 ? "" : value);
}
#endif

static void call(char *line) {
    char *types = strsep(&line, "\x1d");
    intptr_t given[MOST_ARGUMENTS] = {0};
    int count = 0;
    for (; line; count++)
        given[count] = argument(strsep(&line, "\x1e"), count, !strchr(strsep(&types, ","), '*'));
#define RESULT                                                                          \
    (count == 1   ? ((RETURNS(*)(intptr_t))entry_code)(given[0])                        \
     : count == 2 ? ((RETURNS(*)(intptr_t, intptr_t))entry_code)(given[0], given[1])    \
                  : ((RETURNS(*)(intptr_t, intptr_t, intptr_t))entry_code)(given[0], given[1], given[2]))
#if RETURNS_NOTHING
    RESULT;
    reply('n', "");
#else
    RETURNS value = RESULT;
    _Generic(value, char *: reply_text, const char *: reply_text, default: reply_number)(value);
#endif
}

/* In a copy of this process, so that every run finds the entry's globals as they began. */
static int run(char *lines) {
    int status;
    pid_t child = fork();
    if (!child) {
        static char *volatile rest;
        for (rest = lines; rest;) {
            char *line = strsep((char **)&rest, "\x1c");
            int caught = sigsetjmp(recovery, 1);
            if (!caught) call(line);
            else reply('e', caught == SIGFPE ? "SIGFPE" : caught == SIGSEGV ? "SIGSEGV" : strsignal(caught));
        }
        _exit(FINISHED);
    }
    waitpid(child, &status, 0);
    if (status == FINISHED << 8) return 1;
    reply('d', WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "called exit");
    return 0;
}

static void catch_crashes(void) {
    static char stack[1 << 16]; /* the handler must run even when recursion has filled the stack */
    sigaltstack(&(stack_t){.ss_sp = stack, .ss_size = sizeof stack}, NULL);
    struct sigaction action = {.sa_handler = recover, .sa_flags = SA_ONSTACK};
    const int crashes[] = {SIGFPE, SIGSEGV, SIGBUS, SIGILL};
    for (size_t i = 0; i < sizeof crashes / sizeof *crashes; i++) sigaction(crashes[i], &action, NULL);
}

int main(void) {
    FILE *requests = fdopen(dup(0), "r");
    char verb[16];
    size_t size;
    replies = dup2(1, 250);
    if (!freopen("/dev/null", "r", stdin) || fscanf(requests, "%31s", mark) != 1) return 1;
    catch_crashes();
    while (fscanf(requests, "%15s %zu%*c", verb, &size) == 2) {
        char *body = calloc(size + 1, 1), *lines = body;
        if (fread(body, 1, size, requests) != size) return 1;
        if (!strcmp(verb, "load")) reply('r', "");
        else if (!strcmp(verb, "define")) reply('r', NAME_OF(ENTRY));
        else if (!strcmp(verb, "all")) run(lines);
        else while (lines && run(strsep(&lines, "\x1c"))) continue;
        free(body);
    }
}
