// The command line reads <id>_export.json too, so its reader is in the validator.
#pragma once

#include "level/record.h"
