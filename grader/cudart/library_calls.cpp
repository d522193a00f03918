// The compiler's instrumentation does not reach into the C and C++ libraries, so the linker sends
// the program's calls through these, which announce what they read and write.

#include <printf.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <ostream>
#include <span>

#include "cudart/accesses.hpp"

namespace cdplab::cudart {
namespace {

void note_text(const char* text, const void* caller, std::size_t most = ~std::size_t{0}) {
  if (text != nullptr)
    note_access(text, std::min(strnlen(text, most) + 1, most), kPlainRead, caller);
}

/// With a precision, a text need not end in a zero, so only its first byte is sure to be read.
bool has_cut_text(const char* format) {
  for (const char* dot = format; (dot = std::strchr(dot, '.')) != nullptr; ++dot) {
    if (dot[1 + std::strspn(dot + 1, "0123456789*$")] == 's') return true;
  }
  return false;
}

void note_printed_texts(const char* format, va_list given, const void* caller) {
  std::array<int, 64> types{};
  const std::size_t count = parse_printf_format(format, types.size(), types.data());
  const std::size_t most = has_cut_text(format) ? 1 : ~std::size_t{0};
  va_list rest;
  va_copy(rest, given);
  for (const int type : std::span(types).first(std::min(count, types.size()))) {
    if (type == PA_STRING) {
      note_text(va_arg(rest, const char*), caller, most);
    } else if (type == (PA_DOUBLE | PA_FLAG_LONG_DOUBLE)) {
      va_arg(rest, long double);
    } else if (type == PA_DOUBLE) {
      va_arg(rest, double);
    } else {
      va_arg(rest, long);
    }
  }
  va_end(rest);
}

}  // namespace
}  // namespace cdplab::cudart

// NOLINTBEGIN(readability-identifier-naming)

#define CDPLAB_NOTE_TEXT(text) cdplab::cudart::note_text(text, __builtin_return_address(0))

extern "C" {

void* __wrap_memmove(void* to, const void* from, std::size_t bytes) {
  CDPLAB_NOTE(from, bytes, kPlainRead);
  CDPLAB_NOTE(to, bytes, kPlainWrite);
  return std::memmove(to, from, bytes);
}

[[gnu::alias("__wrap_memmove")]] void* __wrap_memcpy(void* to, const void* from, std::size_t bytes);

void* __wrap_memset(void* to, int value, std::size_t bytes) {
  CDPLAB_NOTE(to, bytes, kPlainWrite);
  return std::memset(to, value, bytes);
}

int __wrap_memcmp(const void* left, const void* right, std::size_t bytes) {
  CDPLAB_NOTE(left, bytes, kPlainRead);
  CDPLAB_NOTE(right, bytes, kPlainRead);
  return std::memcmp(left, right, bytes);
}

std::size_t __wrap_fread(void* to, std::size_t size, std::size_t count, std::FILE* file) {
  const std::size_t done = std::fread(to, size, count, file);
  CDPLAB_NOTE(to, size * done, kPlainWrite);
  return done;
}

std::size_t __wrap_fwrite(const void* from, std::size_t size, std::size_t count, std::FILE* file) {
  CDPLAB_NOTE(from, size * count, kPlainRead);
  return std::fwrite(from, size, count, file);
}

ssize_t __wrap_read(int file, void* to, std::size_t bytes) {
  const ssize_t done = read(file, to, bytes);
  if (done > 0) CDPLAB_NOTE(to, done, kPlainWrite);
  return done;
}

ssize_t __wrap_write(int file, const void* from, std::size_t bytes) {
  CDPLAB_NOTE(from, bytes, kPlainRead);
  return write(file, from, bytes);
}

std::size_t __wrap_strlen(const char* text) {
  CDPLAB_NOTE_TEXT(text);
  return std::strlen(text);
}

int __wrap_strcmp(const char* left, const char* right) {
  std::size_t same = 0;
  while (left[same] == right[same] && left[same] != 0) ++same;
  CDPLAB_NOTE(left, same + 1, kPlainRead);
  CDPLAB_NOTE(right, same + 1, kPlainRead);
  return std::strcmp(left, right);
}

char* __wrap_strcpy(char* to, const char* from) {
  const std::size_t bytes = std::strlen(from) + 1;
  CDPLAB_NOTE(from, bytes, kPlainRead);
  CDPLAB_NOTE(to, bytes, kPlainWrite);
  return static_cast<char*>(std::memmove(to, from, bytes));
}

int __wrap_puts(const char* text) {
  CDPLAB_NOTE_TEXT(text);
  return std::puts(text);
}

int __wrap_fputs(const char* text, std::FILE* file) {
  CDPLAB_NOTE_TEXT(text);
  return std::fputs(text, file);
}

int __wrap_printf(const char* format, ...) {
  va_list values;
  va_start(values, format);
  cdplab::cudart::note_printed_texts(format, values, __builtin_return_address(0));
  const int printed = std::vprintf(format, values);
  va_end(values);
  return printed;
}

int __wrap_fprintf(std::FILE* file, const char* format, ...) {
  va_list values;
  va_start(values, format);
  cdplab::cudart::note_printed_texts(format, values, __builtin_return_address(0));
  const int printed = std::vfprintf(file, format, values);
  va_end(values);
  return printed;
}

/// `stream << text`
std::ostream* __wrap__ZStlsISt11char_traitsIcEERSt13basic_ostreamIcT_ES5_PKc(std::ostream* stream,
                                                                             const char* text) {
  CDPLAB_NOTE_TEXT(text);
  return &(*stream << text);
}

/// `stream.write(from, bytes)`
std::ostream* __wrap__ZNSo5writeEPKcl(std::ostream* stream, const char* from, long bytes) {
  if (bytes > 0) CDPLAB_NOTE(from, bytes, kPlainRead);
  return &stream->write(from, bytes);
}

}  // extern "C"

// NOLINTEND(readability-identifier-naming)
