#include <stdio.h>

int main(void) {
    puts("earthshine " EARTHSHINE_VERSION);
    return 0;
}
