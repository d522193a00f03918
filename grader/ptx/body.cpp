#include "ptx/body.hpp"

#include <charconv>
#include <map>
#include <string>
#include <unordered_map>
#include <utility>

#include "ptx/declaration.hpp"

namespace cdplab::ptx {
namespace {

class BodyParser {
 public:
  BodyParser(Lexer& lexer, Function& function, Names names)
      : lexer_(lexer), function_(function), names_(names) {}

  void parse() {
    lexer_.expect("{");
    scopes_.emplace_back();
    for (std::uint32_t i = 0; i < function_.variables.size(); ++i) name_variable(i);
    while (!scopes_.empty()) parse_statement();
  }

 private:
  using Form = Operand::Form;
  static constexpr std::size_t kDeepestScope = 256;

  /// `.reg .b32 %r<20>`. A register gets its index when it is first used.
  struct RegisterRange {
    Type type;
    std::uint64_t count = 0;
  };

  struct Scope {
    std::size_t first_instruction = 0;
    std::unordered_map<std::string, Operand> names;
    std::map<std::string_view, RegisterRange> ranges;
    std::unordered_map<std::string_view, std::uint32_t> labels;
  };

  void parse_statement() {
    if (lexer_.accept("{")) {
      if (scopes_.size() == kDeepestScope) lexer_.fail("fewer nested scopes");
      scopes_.push_back({.first_instruction = function_.instructions.size()});
    } else if (lexer_.accept("}")) {
      close_scope();
    } else if (lexer_.accept(".loc")) {
      parse_location();
    } else if (lexer_.accept(".reg")) {
      parse_registers();
    } else if (lexer_.accept(".pragma")) {
      lexer_.skip_past(';');
    } else if (at_declaration(lexer_)) {
      for (Variable& variable : parse_declarations(lexer_)) {
        function_.variables.push_back(std::move(variable));
        name_variable(std::uint32_t(function_.variables.size() - 1));
      }
    } else if (lexer_.accept("@")) {
      Operand guard = parse_simple_operand();
      parse_instruction(lexer_.word(), std::move(guard));
    } else if (!lexer_.accept(";")) {
      const std::string_view word = lexer_.word();
      lexer_.accept(":") ? parse_label(word) : parse_instruction(word, std::nullopt);
    }
  }

  void name_variable(std::uint32_t index) {
    scopes_.back().names[function_.variables[index].name] = {.form = Form::kVariable,
                                                             .index = index};
  }

  Operand new_register(Type type) {
    function_.registers.push_back(type);
    return {.form = Form::kRegister, .index = std::uint32_t(function_.registers.size() - 1)};
  }

  void parse_registers() {
    std::optional<Type> type;
    if (lexer_.at(Token::Sort::kDirective)) type = type_named(lexer_.peek().text.substr(1));
    if (!type) return lexer_.skip_past(';');  // Vector registers stay unknown names.
    lexer_.take();
    do {
      const std::string_view name = lexer_.word();
      if (lexer_.accept("<")) {
        scopes_.back().ranges[name] = {*type, lexer_.integer()};
        lexer_.expect(">");
      } else {
        scopes_.back().names[std::string(name)] = new_register(*type);
      }
    } while (lexer_.accept(","));
    lexer_.expect(";");
  }

  Location parse_position() {
    return {std::uint32_t(lexer_.integer()), std::uint32_t(lexer_.integer()),
            std::uint32_t(lexer_.integer())};
  }

  void parse_location() {
    locations_ = {parse_position()};
    while (lexer_.accept(",")) {
      if (lexer_.word() == "inlined_at") {
        locations_ = {locations_.front(), parse_position()};
      } else {
        parse_simple_operand();
      }
    }
    lexer_.set_source_line(locations_.back().line);
  }

  void parse_label(std::string_view name) {
    if (lexer_.accept(".branchtargets")) {
      scopes_.back().names[std::string(name)] = parse_group(Form::kList, ";");
    } else if (lexer_.at(".callprototype") || lexer_.at(".calltargets")) {
      lexer_.skip_past(';');
    } else {
      scopes_.back().labels[name] = std::uint32_t(function_.instructions.size());
    }
  }

  void parse_instruction(std::string_view opcode, std::optional<Operand> guard) {
    Instruction instruction{std::string(opcode), std::move(guard), {}, locations_};
    while (lexer_.at(Token::Sort::kDirective)) instruction.opcode += lexer_.take().text;
    if (!lexer_.at(";")) {
      do {
        instruction.operands.push_back(parse_operand());
      } while (lexer_.accept(","));
    }
    lexer_.expect(";");
    function_.instructions.push_back(std::move(instruction));
  }

  Operand parse_operand() {
    if (lexer_.accept("[")) return parse_address();
    Operand first = lexer_.accept("{")   ? parse_group(Form::kVector, "}")
                    : lexer_.accept("(") ? parse_group(Form::kList, ")")
                                         : parse_simple_operand();
    if (!lexer_.accept("|")) return first;
    return {.form = Form::kPair, .parts = {std::move(first), parse_simple_operand()}};
  }

  Operand parse_address() {
    Operand base = parse_simple_operand();
    Operand address{.form = Form::kAddress};
    if (base.form != Form::kInteger) address.value = std::exchange(base.value, 0);
    address.parts.push_back(std::move(base));
    // Only textures and surfaces have more parts.
    while (lexer_.accept(",")) {
      address.parts.push_back(lexer_.accept("{") ? parse_group(Form::kVector, "}")
                                                 : parse_simple_operand());
    }
    lexer_.expect("]");
    return address;
  }

  Operand parse_group(Form form, std::string_view closing) {
    Operand group{.form = form};
    if (lexer_.accept(closing)) return group;
    do {
      group.parts.push_back(parse_simple_operand());
    } while (lexer_.accept(","));
    lexer_.expect(closing);
    return group;
  }

  Operand parse_simple_operand() {
    const bool negated = lexer_.accept("!");
    Operand operand = lexer_.at(Token::Sort::kWord) ? resolve(lexer_.word()) : lexer_.number();
    operand.negated = negated;
    while (lexer_.at("+") || lexer_.at("-")) operand.value += lexer_.integer();
    return operand;
  }

  Operand resolve(std::string_view name) {
    if (name == "_") return {.form = Form::kSink};
    std::string key(name);
    const std::size_t stem = name.find_last_not_of("0123456789") + 1;
    std::uint64_t number = 0;
    const bool is_numbered =
        std::from_chars(name.begin() + stem, name.end(), number).ec == std::errc{};
    for (Scope* scope = scopes_.data() + scopes_.size(); scope != scopes_.data();) {
      --scope;
      if (const auto known = scope->names.find(key); known != scope->names.end()) {
        // Each use copies a table, so many uses of a long one would take more than the text does.
        table_entries_ += known->second.parts.size();
        if (table_entries_ > lexer_.position() - start_)
          lexer_.fail("fewer uses of a branch table");
        return known->second;
      }
      const auto range = scope->ranges.find(name.substr(0, stem));
      if (is_numbered && range != scope->ranges.end() && number < range->second.count) {
        return scope->names[key] = new_register(range->second.type);
      }
    }
    return {.form = Form::kName, .name = std::move(key)};
  }

  /// A label may follow its use, so names become labels only at the end of their scope.
  void close_scope() {
    const Scope& scope = scopes_.back();
    const auto resolve_label = [&](Operand& operand) {
      if (operand.form != Form::kName) return;
      const auto label = scope.labels.find(operand.name);
      if (label != scope.labels.end()) operand = {.form = Form::kLabel, .index = label->second};
    };
    for (std::size_t i = scope.first_instruction; i < function_.instructions.size(); ++i) {
      for (Operand& operand : function_.instructions[i].operands) {
        resolve_label(operand);
        for (Operand& part : operand.parts) resolve_label(part);
      }
    }
    if (names_ == Names::kKept) {
      function_.names.insert(scope.names.begin(), scope.names.end());
      for (const auto& [name, index] : scope.labels)
        function_.names.emplace(name, Operand{.form = Form::kLabel, .index = index});
    }
    scopes_.pop_back();
  }

  Lexer& lexer_;
  Function& function_;
  Names names_;
  std::vector<Scope> scopes_;
  std::vector<Location> locations_;
  std::size_t start_ = lexer_.position();
  std::size_t table_entries_ = 0;
};

}  // namespace

void parse_body(Lexer& lexer, Function& function, Names names) {
  BodyParser(lexer, function, names).parse();
}

}  // namespace cdplab::ptx
