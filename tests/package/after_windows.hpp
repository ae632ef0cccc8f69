#pragma once

// <windows.h> without NOMINMAX. MinGW's standard library takes `min` and `max` away again, and
// others do not, so those two are put back after it.

#ifdef _WIN32
#include <windows.h>
// What follows must stay below it.
#include <bits/stdc++.h>
#include <glm/glm.hpp>

#include "old_mingw.hpp"

#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
#endif
