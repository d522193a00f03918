/// @file
/// What the program that runs a lab's answer needs of the runtime.
#pragma once

extern "C" {

/// Confines the process, loads the answer from an open file, calls its entry and exits.
/// @param confine Puts the filter in force, and gives 0 or an error number.
[[noreturn]] void cdplab_run_entry(int answer, int (*confine)(int socket, int answer),
                                   const char* (*name_of_call)(int number));
}
