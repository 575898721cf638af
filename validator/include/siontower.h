#pragma once

#define SIONTOWER_VERSION "1.0.0"
