#include "forms.hpp"

#include <algorithm>

#include "sim/alu/atomic.hpp"
#include "sim/alu/operation.hpp"

namespace cdplab::sim::alu::testing {
namespace {

using Family = ptx::Type::Family;

/// Braces list choices, as in a shell. `T` is any type. Spellings that make no sense are dropped.
constexpr std::string_view kPatterns[] = {
    "{mov,and,or,xor,not,cnot,shl,shr,selp,popc,clz,brev,fns,bfe,bfi,sad,rem,copysign}.T",
    "{add,sub,mul,fma,mad,div,rcp,sqrt}{,.rn,.rz,.rm,.rp}{,.ftz}{,.sat}.T",
    "{abs,neg,min,max}{,.ftz}.T",
    "{mul,mad,mul24,mad24}.{lo,hi,wide}{,.sat}.T",
    "{add,sub}{.cc,c,c.cc}.T",
    "{mad,madc}.{lo,hi}.cc.T",
    "madc.{lo,hi}.T",
    "lop3.b32/{0,1,26,128,150,202,232,254,255}",
    "shf.{l,r}.{wrap,clamp}.T",
    "bfind{,.shiftamt}.T",
    "{bmsk,szext}.{wrap,clamp}.T",
    "prmt.b32{,.f4e,.b4e,.rc8,.ecl,.ecr,.rc16}",
    "setp.{eq,ne,lt,le,gt,ge,lo,ls,hi,hs,equ,neu,ltu,leu,gtu,geu,num,nan}"
    "{,.and,.or,.xor}{,.ftz}.T{,|}",
    "set.{eq,ne,lt,le,gt,ge,lo,ls,hi,hs,equ,neu,ltu,leu,gtu,geu,num,nan}"
    "{,.and,.or,.xor}{,.ftz}.{u16,s16,u32,s32,f16,f16x2,f32}.T",
    "slct{,.ftz}.T.{s32,f32}",
    "testp.{finite,infinite,number,notanumber,normal,subnormal}.T",
    "{div,rcp,sqrt,rsqrt,sin,cos,lg2,ex2,tanh}.{approx,full}{,.ftz}.T",
    "cvt{,.rn,.rz,.rm,.rp,.rni,.rzi,.rmi,.rpi}{,.ftz}{,.sat}.T.T",
    "{dp4a,dp2a.lo,dp2a.hi}.{u32,s32}.{u32,s32}",
    "v{add,sub,avrg,absdiff,min,max}{2,4}.{u32,s32}.{u32,s32}.{u32,s32}{,.sat,.add}",
    "vset{2,4}.{u32,s32}.{u32,s32}.{eq,ne,lt,le,gt,ge}{,.add}",
    "v{add,shl,shr}.u32.u32.u32{,.clamp}.add",
    "atom.{global,shared}.{add,and,or,xor,exch,cas,inc,dec,min,max}.T",
};

constexpr std::string_view kAnyType =
    "{pred,b16,b32,b64,u8,u16,u32,u64,s8,s16,s32,s64,f16,f16x2,f32,f64}";

void expand(std::string pattern, std::vector<Form>& forms) {
  if (const auto type = pattern.find('T'); type != std::string::npos) {
    pattern.replace(type, 1, kAnyType);
  }
  const auto open = pattern.find('{');
  if (open == std::string::npos) {
    if (auto form = form_named(pattern)) forms.push_back(std::move(*form));
    return;
  }
  const auto close = pattern.find('}');
  for (const std::string& choice : split(pattern.substr(open + 1, close - open - 1), ',')) {
    expand(pattern.substr(0, open) + choice + pattern.substr(close + 1), forms);
  }
}

/// A pair of halves counts as 32 plain bits here.
std::optional<ptx::Type> suffix_type(const std::string& suffix) {
  if (suffix == "pred") return ptx::Type{Family::kPredicate, 1};
  if (suffix == "f16x2") return ptx::Type{Family::kBits, 32};
  const auto family = std::string_view("busf").find(suffix[0]);
  const bool is_type = family != std::string_view::npos && suffix.size() > 1 &&
                       suffix.find_first_not_of("0123456789", 1) == std::string::npos;
  if (!is_type) return std::nullopt;
  return ptx::Type{static_cast<Family>(family), static_cast<unsigned>(std::stoi(suffix.substr(1)))};
}

ptx::Type result_type(const std::vector<std::string>& parts) {
  const std::string& name = parts[0];
  const auto has = [&](const char* suffix) { return std::ranges::count(parts, suffix) != 0; };
  if (name == "setp" || name == "testp") return {Family::kPredicate, 1};
  if (name == "popc" || name == "clz" || name == "bfind" || name.starts_with("vset")) {
    return {Family::kUnsigned, 32};
  }
  if (name.starts_with("dp")) return {has("s32") ? Family::kSigned : Family::kUnsigned, 32};
  for (const std::string& part : parts) {
    if (const auto type = suffix_type(part))
      return {type->family, type->bits << (has("wide") ? 1 : 0)};
  }
  return {};
}

}  // namespace

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char c : text) {
    if (c == separator) {
      parts.emplace_back();
    } else {
      parts.back() += c;
    }
  }
  return parts;
}

std::optional<Form> form_named(const std::string& name) {
  Form form{.name = name,
            .opcode = name.substr(0, name.find_first_of("|/")),
            .pair_result = name.ends_with('|')};
  if (form.is_atomic()) {
    const std::vector<std::string> parts = split(form.opcode, '.');
    if (find_atomic(parts.at(2), parts.at(3)) == nullptr) return std::nullopt;
    form.result = result_type(parts);
    form.sources.assign(parts[2] == "cas" ? 3 : 2, form.result);
    return form;
  }
  const auto operation = find_operation(form.opcode, form.pair_result);
  if (!operation) return std::nullopt;
  form.result = result_type(split(form.opcode, '.'));
  form.sources.assign(operation->source_types.begin(),
                      operation->source_types.begin() + operation->source_count);
  form.reads_carry = operation->reads_carry;
  form.writes_carry = operation->writes_carry;
  if (form.reads_carry) form.sources.push_back({Family::kPredicate, 1});
  if (const auto slash = name.find('/'); slash != std::string::npos) {
    form.table = std::stoul(name.substr(slash + 1));
  }
  return form;
}

std::vector<Form> all_forms() {
  std::vector<Form> forms;
  for (const std::string_view pattern : kPatterns) expand(std::string(pattern), forms);
  return forms;
}

}  // namespace cdplab::sim::alu::testing
