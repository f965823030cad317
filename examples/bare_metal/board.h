/* The little that the program needs of a board. */
#include <stdint.h>

void print(const char *text);
void print_number(uint64_t number);
_Noreturn void fail(const char *why);
