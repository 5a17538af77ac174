// Of PTO the simulator has only the qualifier and the namespaces. Its bisheng refuses the instructions.
#pragma once

#define AICORE __aicore__

namespace pto::comm {}
