/* Linked with a program that must lose no output when it is stopped mid-way. */
#include <stdio.h>

__attribute__((constructor)) static void unbuffer(void) { setbuf(stdout, NULL); }
