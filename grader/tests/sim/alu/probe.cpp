#include "probe.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "operands.hpp"

namespace cdplab::sim::alu::testing {
namespace {

constexpr std::string_view kPrologue = R"(.version 8.0
.target sm_75
.address_size 64
.visible .entry probe(.param .u64 operands, .param .u64 answers) {
.shared .align 8 .b8 cells[8192];
.reg .b64 in, out, offset, cell;
.reg .b32 index, block, size, flag;
.reg .pred q;
mov.u32 index, %tid.x;
mov.u64 cell, cells;
mad.wide.u32 cell, index, 8, cell;
mov.u32 block, %ctaid.x;
mov.u32 size, %ntid.x;
mad.lo.u32 index, block, size, index;
mul.wide.u32 offset, index, 8;
ld.param.u64 in, [operands];
ld.param.u64 out, [answers];
add.u64 in, in, offset;
add.u64 out, out, offset;
)";

unsigned register_bits(ptx::Type type) { return std::max(type.bits, 16U); }

std::string load_source(const Form& form, std::size_t s) {
  const std::size_t offset = s * sizeof(Column);
  if (form.sources[s].bits != 1) {
    return fmt::format(".reg .b{0} s{1};\nld.global.b{0} s{1}, [in+{2}];\n",
                       register_bits(form.sources[s]), s, offset);
  }
  const std::string load = fmt::format("ld.global.u32 flag, [in+{}];\n", offset);
  if (form.reads_carry) return load + "add.cc.u32 flag, flag, 0xffffffff;\n";
  return load + fmt::format(".reg .pred s{0};\nsetp.ne.u32 s{0}, flag, 0;\n", s);
}

std::string source_list(const Form& form, std::size_t first) {
  std::string list;
  for (std::size_t s = first; s < form.sources.size() - (form.reads_carry ? 1 : 0); ++s) {
    list += form.table && s == 3 ? fmt::format(", {}", *form.table) : fmt::format(", s{}", s);
  }
  return list;
}

std::string atomic_body(const Form& form) {
  const std::vector<std::string> parts = split(form.opcode, '.');
  return fmt::format(
      ".reg .b{0} d;\nst.volatile.{1}.b{0} [{2}], s0;\natom.{1}.{3}{4}.{5} d, [{2}]{6};\n"
      "ld.volatile.{1}.b{0} d, [{2}];\nst.global.b{0} [out], d;\n",
      form.result.bits, parts[1], parts[1] == "shared" ? "cell" : "out", parts[2],
      parts[3].starts_with("f16") ? ".noftz" : "", parts[3], source_list(form, 1));
}

std::string instruction_body(const Form& form) {
  const std::string instruction =
      fmt::format("{} {}{};\n", form.opcode, form.pair_result ? "d|q" : "d", source_list(form, 0));
  std::string body;
  if (form.result.bits == 1) {
    body =
        ".reg .pred d;\n" + instruction + "selp.u32 flag, 1, 0, d;\nst.global.u32 [out], flag;\n";
  } else {
    body = fmt::format(".reg .b{0} d;\n{1}st.global.b{0} [out], d;\n", register_bits(form.result),
                       instruction);
  }
  if (!form.pair_result && !form.writes_carry) return body;
  return body + (form.pair_result ? "selp.u32 flag, 1, 0, q;\n" : "addc.u32 flag, 0, 0;\n") +
         fmt::format("st.global.u32 [out+{}], flag;\n", sizeof(Column));
}

}  // namespace

std::string probe_module(const Form& form) {
  std::string text(kPrologue);
  for (std::size_t s = 0; s < form.sources.size(); ++s) text += load_source(form, s);
  return text + (form.is_atomic() ? atomic_body(form) : instruction_body(form)) + "ret;\n}\n";
}

}  // namespace cdplab::sim::alu::testing
