#include "compile/host/debug_tables.hpp"

#include <dwarf.h>
#include <elfutils/libdw.h>
#include <fcntl.h>

#include <algorithm>
#include <map>
#include <optional>

#include "base/worker.hpp"
#include "compile/limits.hpp"

namespace cdplab::compile {
namespace {

class TableReader {
 public:
  explicit TableReader(const HostProgram& program) : program_(program) {}

  void read(Dwarf_Die& unit) {
    Dwarf_Attribute attribute;
    const char* folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    folder_ = folder == nullptr ? "" : folder;
    files_.clear();
    read_lines(unit);
    read_scope(unit, unit);
  }

  HostProgram tables;

 private:
  std::optional<std::size_t> file_index(const char* path) {
    if (path == nullptr) return std::nullopt;
    const auto [known, is_new] = files_.try_emplace(path);
    if (const UserFile* file = is_new ? program_.file_compiled_as(folder_ / path) : nullptr) {
      known->second = file - program_.files.data();
    }
    return known->second;
  }

  void read_lines(Dwarf_Die& unit) {
    Dwarf_Lines* lines = nullptr;
    std::size_t count = 0;
    if (dwarf_getsrclines(&unit, &lines, &count) != 0) return;
    for (std::size_t index = 0; index + 1 < count; ++index) {
      Dwarf_Line* row = dwarf_onesrcline(lines, index);
      const auto file = file_index(dwarf_linesrc(row, nullptr, nullptr));
      CodeRange range{.file = file.value_or(0)};
      bool is_end = false;
      dwarf_lineendsequence(row, &is_end);
      dwarf_lineaddr(row, &range.begin);
      dwarf_lineaddr(dwarf_onesrcline(lines, index + 1), &range.end);
      dwarf_lineno(row, &range.line);
      if (file && !is_end && range.begin < range.end) tables.code.push_back(range);
    }
  }

  void read_scope(Dwarf_Die& parent, Dwarf_Die& scope) {
    Dwarf_Die child;
    for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
      const int tag = dwarf_tag(&child);
      if (tag == DW_TAG_variable || tag == DW_TAG_formal_parameter) read_variable(child, scope);
      if (tag == DW_TAG_namespace) read_scope(child, scope);
      if (tag == DW_TAG_subprogram || tag == DW_TAG_lexical_block) read_scope(child, child);
    }
  }

  void read_variable(Dwarf_Die& entry, Dwarf_Die& scope) {
    Dwarf_Attribute attribute;
    Dwarf_Op* place = nullptr;
    std::size_t steps = 0;
    if (dwarf_getlocation(dwarf_attr(&entry, DW_AT_location, &attribute), &place, &steps) != 0 ||
        steps != 1) {
      return;
    }
    const auto file = file_index(dwarf_decl_file(&entry));
    const char* name = dwarf_diename(&entry);
    Dwarf_Die type;
    HostVariable variable{.offset = std::int64_t(place->number)};
    if (!file || name == nullptr ||
        dwarf_formref_die(dwarf_attr_integrate(&entry, DW_AT_type, &attribute), &type) == nullptr ||
        dwarf_aggregate_size(&type, &variable.size) != 0) {
      return;
    }
    variable.name = name;
    variable.scope.file = *file;
    dwarf_decl_line(&entry, &variable.scope.line);
    if (place->atom == DW_OP_addr) tables.variables.push_back(variable);
    if (place->atom != DW_OP_fbreg) return;
    Dwarf_Addr base = 0;
    for (std::ptrdiff_t next = 0; (next = dwarf_ranges(&scope, next, &base, &variable.scope.begin,
                                                       &variable.scope.end)) > 0;) {
      tables.variables.push_back(variable);
    }
  }

  const HostProgram& program_;
  std::filesystem::path folder_;
  std::map<const char*, std::optional<std::size_t>> files_;  // The library keeps each name once.
};

}  // namespace

void read_debug_tables(const Workshop& workshop, const std::string& binary, HostProgram& program) {
  Worker reader([&](Channel& channel) {
    const Descriptor file(open((workshop.folder / binary).c_str(), O_RDONLY | O_NOFOLLOW));
    limit_from_now(workshop.limits);  // First, since it reads /proc, which Landlock hides.
    if (workshop.sandbox.can_be_entered()) workshop.sandbox.enter();
    Dwarf* information = dwarf_begin(file.number(), DWARF_C_READ);
    TableReader tables(program);
    Dwarf_Die unit;
    for (Dwarf_CU* next = nullptr;
         dwarf_get_units(information, next, &next, nullptr, nullptr, &unit, nullptr) == 0;) {
      tables.read(unit);
    }
    std::ranges::sort(tables.tables.code, {}, &CodeRange::end);
    channel.send(encode_program(tables.tables));
  });
  const std::optional<std::string> answer = reader.receive(kToolTimeout);
  if (!answer) return;
  HostProgram tables = decode_program(*answer);
  program.code = std::move(tables.code);
  program.variables = std::move(tables.variables);
}

}  // namespace cdplab::compile
