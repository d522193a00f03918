#include "ptx/debug_image.hpp"

#include <elf.h>

#include <cstring>
#include <map>
#include <utility>

#include "ptx/lexer.hpp"

namespace cdplab::ptx {
namespace {

using Sections = std::map<std::string, std::string>;

std::uint64_t parse_datum(Lexer& lexer, std::vector<std::string>& symbols) {
  if (lexer.at(Token::Sort::kDirective)) {  // A section's name stands for its start.
    lexer.take();
    return lexer.at("+") ? lexer.integer() : 0;
  }
  if (!lexer.at(Token::Sort::kWord)) return lexer.integer();
  symbols.emplace_back(lexer.word());
  return symbols.size() - 1;
}

void parse_section(Lexer& lexer, std::string& bytes, std::vector<std::string>& symbols) {
  lexer.expect("{");
  while (!lexer.accept("}")) {
    const bool is_directive = lexer.at(Token::Sort::kDirective);
    const std::optional<Type> type = type_named(lexer.take().text.substr(1));
    if (!is_directive || !type || type->bits > 64) continue;  // Such as a label.
    do {
      const std::uint64_t value = parse_datum(lexer, symbols);
      for (unsigned i = 0; i < type->bytes(); ++i) bytes += char(value >> 8 * i);
    } while (lexer.accept(","));
  }
}

std::string elf_of(Sections sections) {
  constexpr const char* kNameTable = ".shstrtab";
  std::string& names = sections[kNameTable] = std::string(1, '\0');
  for (const auto& [name, bytes] : sections) names += name + '\0';

  Elf64_Ehdr header{
      .e_ident = {ELFMAG0, ELFMAG1, ELFMAG2, ELFMAG3, ELFCLASS64, ELFDATA2LSB, EV_CURRENT},
      .e_type = ET_EXEC,
      .e_version = EV_CURRENT,
      .e_shoff = sizeof(Elf64_Ehdr),
      .e_ehsize = sizeof(Elf64_Ehdr),
      .e_shentsize = sizeof(Elf64_Shdr),
      .e_shnum = Elf64_Half(sections.size() + 1)};
  std::vector<Elf64_Shdr> table(1);
  std::string elf(sizeof header + header.e_shnum * sizeof(Elf64_Shdr), '\0');
  Elf64_Word name_at = 1;
  for (const auto& [name, bytes] : sections) {
    if (name == kNameTable) header.e_shstrndx = Elf64_Half(table.size());
    table.push_back({.sh_name = name_at,
                     .sh_type = Elf64_Word(name == kNameTable ? SHT_STRTAB : SHT_PROGBITS),
                     .sh_offset = elf.size(),
                     .sh_size = bytes.size()});
    name_at += name.size() + 1;
    elf += bytes;
  }
  std::memcpy(elf.data(), &header, sizeof header);
  std::memcpy(elf.data() + sizeof header, table.data(), table.size() * sizeof(Elf64_Shdr));
  return elf;
}

}  // namespace

DebugImage assemble_debug_sections(std::string_view ptx) {
  DebugImage image;
  Sections sections;
  for (const char* name : {".debug_abbrev", ".debug_info", ".debug_loc", ".debug_ranges"}) {
    const std::string heading = std::string(".section\t") + name;
    const std::size_t start = ptx.find(heading);
    if (start == std::string_view::npos) continue;
    Lexer lexer(ptx.substr(start + heading.size()));
    parse_section(lexer, sections[name], image.symbols);
  }
  image.elf = elf_of(std::move(sections));
  return image;
}

}  // namespace cdplab::ptx
