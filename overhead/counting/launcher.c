// Stands for a launcher with its <<<>>>, which is one call.
#include "counting.h"

int add(const float *x, const float *y, float *out, void *stream) COUNT()
