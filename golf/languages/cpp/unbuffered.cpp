// On code.golf output is never buffered, so all that a program prints before it crashes counts.
#include <cstdio>

__attribute__((constructor)) static void golf_unbuffer() { std::setbuf(stdout, nullptr); }
