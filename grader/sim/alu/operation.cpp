#include "sim/alu/operation.hpp"

#include "sim/alu/families.hpp"

namespace cdplab::sim::alu {
namespace {

struct OpcodeRow {
  std::string_view name;
  Decoder* decode;
  Decoder* decode_float = nullptr;  ///< Where floats have a decoder of their own.
};

constexpr OpcodeRow kOpcodeRows[] = {
    {"mov", decode_mov},
    {"add", decode_integer_sum, decode_float_arithmetic},
    {"sub", decode_integer_sum, decode_float_arithmetic},
    {"mul", decode_integer_mul, decode_float_arithmetic},
    {"mad", decode_integer_mad, decode_fma},
    {"div", decode_integer_division, decode_rounded_function},
    {"abs", decode_integer_sign, decode_float_sign},
    {"neg", decode_integer_sign, decode_float_sign},
    {"min", decode_integer_extreme, decode_float_extreme},
    {"max", decode_integer_extreme, decode_float_extreme},
    {"cvt", decode_cvt},
    {"setp", decode_setp},
    {"set", decode_set},
    {"selp", decode_selp},
    {"slct", decode_slct},
    {"testp", decode_testp},
    {"and", decode_logic},
    {"or", decode_logic},
    {"xor", decode_logic},
    {"not", decode_not},
    {"cnot", decode_cnot},
    {"lop3", decode_lop3},
    {"shl", decode_shift},
    {"shr", decode_shift},
    {"shf", decode_shf},
    {"rem", decode_integer_division},
    {"mul24", decode_mul24},
    {"mad24", decode_mul24},
    {"sad", decode_sad},
    {"addc", decode_with_carry},
    {"subc", decode_with_carry},
    {"madc", decode_with_carry},
    {"popc", decode_popc},
    {"clz", decode_clz},
    {"brev", decode_brev},
    {"bfind", decode_bfind},
    {"fns", decode_fns},
    {"bfe", decode_bfe},
    {"bfi", decode_bfi},
    {"bmsk", decode_bmsk},
    {"szext", decode_szext},
    {"prmt", decode_prmt},
    {"fma", decode_fma},
    {"rcp", decode_rounded_function},
    {"sqrt", decode_rounded_function},
    {"copysign", decode_copysign},
    {"rsqrt", decode_approximate},
    {"sin", decode_approximate},
    {"cos", decode_approximate},
    {"lg2", decode_approximate},
    {"ex2", decode_approximate},
    {"tanh", decode_approximate},
    {"dp2a", decode_dot_product},
    {"dp4a", decode_dot_product},
    {"vadd", decode_scalar_video},
    {"vshl", decode_scalar_video},
    {"vshr", decode_scalar_video},
    {"vadd2", decode_video},
    {"vadd4", decode_video},
    {"vsub2", decode_video},
    {"vsub4", decode_video},
    {"vavrg2", decode_video},
    {"vavrg4", decode_video},
    {"vabsdiff2", decode_video},
    {"vabsdiff4", decode_video},
    {"vmin2", decode_video},
    {"vmin4", decode_video},
    {"vmax2", decode_video},
    {"vmax4", decode_video},
    {"vset2", decode_video},
    {"vset4", decode_video},
};

ptx::Type ptx_type_of(Format format) {
  using Family = ptx::Type::Family;
  if (format == Format::kPred) return {Family::kPredicate, 1};
  if (is_float(format)) return {Family::kFloat, width(format)};
  if (is_signed(format)) return {Family::kSigned, width(format)};
  return {format >= Format::kU8 ? Family::kUnsigned : Family::kBits, width(format)};
}

}  // namespace

detail::Vectors detail::vectors_of_processor() {
#ifdef __x86_64__
  __builtin_cpu_init();  // A program's static constructors may get here before libgcc's.
  const bool has_narrow = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                          __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2");
  const bool has_wide = __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl") &&
                        __builtin_cpu_supports("avx512bw");
  return !has_narrow ? Vectors::kNone : has_wide ? Vectors::kWide : Vectors::kNarrow;
#else
  return Vectors::kNarrow;
#endif
}

Operation make_operation(Loop loop, std::initializer_list<Format> sources, Modifiers modifiers) {
  Operation operation{.run = loop, .modifiers = std::bit_cast<std::uint32_t>(modifiers)};
  for (const Format source : sources) {
    operation.source_types.at(operation.source_count++) = ptx_type_of(source);
  }
  return operation;
}

std::optional<Operation> find_operation(std::string_view opcode, bool pair_result) {
  Suffixes suffixes(opcode, pair_result);
  for (const OpcodeRow& row : kOpcodeRows) {
    if (row.name != suffixes.name()) continue;
    const bool on_floats = row.decode_float != nullptr && suffixes.has_float_type();
    const Operation operation = (on_floats ? row.decode_float : row.decode)(suffixes);
    if (suffixes.are_understood()) return operation;
    break;
  }
  return std::nullopt;
}

std::vector<std::string_view> operation_names() {
  std::vector<std::string_view> names;
  for (const OpcodeRow& row : kOpcodeRows) names.push_back(row.name);
  return names;
}

}  // namespace cdplab::sim::alu
