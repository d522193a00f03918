#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <regex>

#include "base/errors.hpp"
#include "course/data_file.hpp"
#include "course/number_type.hpp"

namespace cdplab::course {
namespace {

[[noreturn]] void refuse_npy(const FoundFile& file, std::string_view cause) {
  throw InputError(fmt::format("{}: {}", file.path, cause));
}

struct NpyHeader {
  NumberType type;
  bool is_big_endian = false;
  bool is_column_major = false;
  std::vector<std::uint32_t> shape;
  std::size_t count = 1;
  std::string_view data;
};

void read_npy_type(const FoundFile& file, const std::string& text, NpyHeader& header) {
  static const std::regex kType(R"('descr':\s*'([<>|=])([iu][1248]|b1|f[48])')");
  std::smatch type;
  if (!std::regex_search(text, type, kType)) {
    refuse_npy(file,
               "its type is not an integer, float32 or float64; convert it with astype(). "
               "An array of structs has a column for each member");
  }
  using Family = NumberType::Family;
  const std::string code = type[2];
  header.type = {code[0] == 'f'   ? Family::kFloat
                 : code[0] == 'i' ? Family::kSigned
                                  : Family::kUnsigned,
                 std::size_t(code[1] - '0')};
  header.is_big_endian = type[1] == ">";
}

void read_npy_shape(const FoundFile& file, const std::string& text, NpyHeader& header) {
  static const std::regex kShape(R"('shape':\s*\(([\d,\s]*)\))");
  static const std::regex kExtent(R"(\d+)");
  std::smatch shape;
  if (!std::regex_search(text, shape, kShape)) refuse_npy(file, "its header gives no shape");
  for (std::sregex_iterator at(shape[1].first, shape[1].second, kExtent), end; at != end; ++at) {
    const double extent = std::strtod(at->str().c_str(), nullptr);
    if (std::max(extent, extent * double(header.count)) > double(kMaxElements)) {
      refuse_npy(file, fmt::format("it holds more than {} numbers", kMaxElements));
    }
    header.count *= header.shape.emplace_back(std::uint32_t(extent));
  }
}

NpyHeader read_npy_header(const FoundFile& file) {
  constexpr std::string_view kMagic = "\x93NUMPY";
  constexpr std::size_t kSizeAt = 8;
  constexpr std::size_t kLongestHeader = 1024;
  const std::string_view bytes = file.content;
  if (!bytes.starts_with(kMagic) || bytes.size() < kSizeAt + 4) {
    refuse_npy(file, "this is no .npy file; write it with numpy.save()");
  }
  const std::size_t size_bytes = bytes[kMagic.size()] == 1 ? 2 : 4;
  std::uint32_t size = 0;
  std::memcpy(&size, &bytes[kSizeAt], size_bytes);
  const std::string_view rest = bytes.substr(kSizeAt + size_bytes);
  if (size > rest.size()) refuse_npy(file, "it is cut short");

  const std::string text(rest.substr(0, std::min<std::size_t>(size, kLongestHeader)));
  NpyHeader header{.is_column_major = text.find("'fortran_order': True") != std::string::npos,
                   .data = rest.substr(size)};
  read_npy_type(file, text, header);
  read_npy_shape(file, text, header);
  if (header.data.size() < header.count * header.type.bytes) refuse_npy(file, "it is cut short");
  return header;
}

std::size_t column_major_place(std::size_t index, const std::vector<std::uint32_t>& shape) {
  std::size_t place = 0;
  for (std::size_t axis = shape.size(); axis-- > 0; index /= shape[axis]) {
    place = place * shape[axis] + index % shape[axis];
  }
  return place;
}

}  // namespace

Values read_npy(const FoundFile& file) {
  constexpr double kLargestExact = 0x1p53 - 1;
  const NpyHeader header = read_npy_header(file);
  const NumberType& type = header.type;
  Values values{.numbers = std::vector<double>(header.count), .shape = header.shape};
  for (std::size_t index = 0; index < header.count; ++index) {
    const std::size_t place =
        header.is_column_major ? column_major_place(index, header.shape) : index;
    std::uint64_t bits = 0;
    std::memcpy(&bits, &header.data[place * type.bytes], type.bytes);
    if (header.is_big_endian) bits = __builtin_bswap64(bits) >> (64 - 8 * type.bytes);
    values.numbers[index] = type.value_of(bits);
    if (type.family != NumberType::Family::kFloat &&
        std::abs(values.numbers[index]) > kLargestExact) {
      refuse_npy(file, fmt::format("{} has more than the 53 bits that an input may have",
                                   type.text_of(bits)));
    }
  }
  return values;
}

}  // namespace cdplab::course
