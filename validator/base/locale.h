// Numbers are read and written with a dot, whatever the host program has set. os/ defines these.
#pragma once

// For this thread alone, and not again until it is restored. Returns what to restore.
void *st_enter_c_locale(void);
void st_restore_locale(void *locale);
