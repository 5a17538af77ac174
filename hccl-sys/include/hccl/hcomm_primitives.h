/* The only path of this header in CANN 8.5. Later releases keep it as a link. */
#include "hcomm/hcomm_primitives.h"
