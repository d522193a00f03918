#include "debug/source_map.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <span>
#include <utility>

#include "ptx/parser.hpp"
#include "sim/decode/names.hpp"
#include "sim/exec/handlers.hpp"

namespace cdplab::debug {
namespace {

using Form = ptx::Operand::Form;
using Home = Variable::Home;

struct ModuleView {
  const ptx::DebugInfo& info;
  const sim::SymbolTable& symbols;
  std::map<std::uint32_t, std::uint32_t> files;  ///< The user's, from the PTX's numbers to ours.
  /// Those outside all functions, and those that only another compiler's DWARF describes.
  std::vector<std::pair<const ptx::DebugInfo*, const ptx::SourceVariable*>> unscoped;

  void find_unscoped(const ptx::DebugSource* statics) {
    for (const ptx::SourceVariable& each : info.globals) unscoped.emplace_back(&info, &each);
    if (statics == nullptr) return;
    const auto add_missing = [&](const std::vector<ptx::SourceVariable>& variables) {
      for (const ptx::SourceVariable& each : variables) {
        if (each.symbol.starts_with("_ZZ") && !info.type_at(each.symbol))
          unscoped.emplace_back(&statics->info(), &each);
      }
    };
    add_missing(statics->info().globals);
    for (const auto& [name, function] : statics->info().functions) {
      for (const ptx::SourceScope& scope : function.scopes) add_missing(scope.variables);
    }
  }

  [[nodiscard]] Line line(std::uint32_t file, std::uint32_t number) const {
    const auto known = files.find(file);
    return known == files.end() ? Line() : Line{known->second, number};
  }

  [[nodiscard]] Variable variable(const ptx::DebugInfo& in,
                                  const ptx::SourceVariable& source) const {
    Variable made{.name = source.name, .info = &in, .source = &source, .offset = source.offset};
    if (made.name.starts_with("_Z") || made.name.starts_with("__nv_static_"))
      made.name = sim::variable_name(made.name);
    if (source.constant) made.home = Home::kConstant;
    const auto symbol = symbols.find(source.symbol);
    if (symbol != symbols.end() && symbol->second.sort != sim::Symbol::Sort::kFunction) {
      made.home = symbol->second.sort == sim::Symbol::Sort::kShared ? Home::kShared : Home::kGlobal;
      made.index = symbol->second.index;
    }
    return made;
  }
};

class FunctionMapper {
 public:
  FunctionMapper(const ModuleView& module, const ptx::Function& source,
                 const sim::Function& function)
      : module_(module),
        source_(source),
        function_(function),
        described_(module.info.functions.at(source.name)),
        positions_(source.instructions.size()),
        starts_line_(source.instructions.size()) {}

  FunctionMap map() && {
    map_ = {.name = function_.name, .is_kernel = function_.is_kernel};
    for (const ptx::SourceScope& scope : described_.scopes) add_scope(scope);
    // A shared variable that only this function uses is declared in it, but may be listed outside.
    for (const auto& [info, each] : module_.unscoped) {
      if (index_of(each->symbol, Form::kVariable))
        map_.scopes[0].variables.push_back(place(*info, *each));
    }
    find_lines();
    add_points();
    return std::move(map_);
  }

 private:
  [[nodiscard]] std::optional<std::uint32_t> index_of(const std::string& name, Form form) const {
    const auto found = source_.names.find(name);
    if (found == source_.names.end() || found->second.form != form) return std::nullopt;
    return found->second.index;
  }

  void add_scope(const ptx::SourceScope& source) {
    const auto index = std::uint32_t(map_.scopes.size());
    Scope scope{.parent = source.parent,
                .inline_depth = index == 0 ? 0 : map_.scopes[source.parent].inline_depth,
                .inlined = source.inlined,
                .call = module_.line(source.call_file, source.call_line)};
    if (!scope.inlined.empty()) ++scope.inline_depth;
    std::size_t parameters = 0;
    for (const ptx::SourceVariable& each : source.variables) {
      Variable variable = place(module_.info, each);
      if (index == 0 && each.is_parameter && parameters < function_.kernel.parameters.size())
        variable.argument = function_.kernel.parameters[parameters++].offset;
      if (!variable.name.empty()) scope.variables.push_back(std::move(variable));
    }
    map_.scopes.push_back(std::move(scope));

    std::uint32_t& first = scope_starts_.emplace_back(std::uint32_t(positions_.size()));
    for (const auto& [from, to] : source.ranges) {
      const std::uint32_t start = index_of(from, Form::kLabel).value_or(0);
      const std::uint32_t end = index_of(to, Form::kLabel).value_or(0);
      for (std::uint32_t i = start; i < end; ++i) positions_[i].scope = index;
      first = std::min(first, start);
    }
  }

  Variable place(const ptx::DebugInfo& info, const ptx::SourceVariable& source) {
    Variable variable = module_.variable(info, source);
    if (!source.registers.empty()) {
      variable.home = Home::kRegisters;
      variable.index = map_.register_variables++;
      for (const std::string& name : source.registers) {
        if (const auto index = index_of(name, Form::kRegister))
          variables_in_[*index].insert(variable.index);
      }
    } else if (const auto index = index_of(source.symbol, Form::kVariable)) {
      const ptx::Space space = source_.variables[*index].space;
      const std::uint32_t offset = function_.variable_offsets[*index];
      const bool is_argument = function_.is_kernel && space == ptx::Space::kParam;
      if (space == ptx::Space::kShared) {
        variable.home = Home::kShared;
        variable.index = offset;
      } else {
        variable.home = is_argument ? Home::kArguments : Home::kFrame;
        variable.offset += offset;
      }
    }
    return variable;
  }

  /// A library's code that was inlined belongs to the user's line that called it.
  void find_lines() {
    Line last;
    for (std::size_t i = 0; i < positions_.size(); ++i) {
      SourcePosition& position = positions_[i];
      const std::vector<ptx::Location>& locations = source_.instructions[i].locations;
      const ptx::Location own = locations.empty() ? ptx::Location() : locations.front();
      position.line = module_.line(own.file, own.line);
      for (std::uint32_t at = position.scope;
           at != 0 && own.line != 0 && position.line.number == 0;) {
        const Scope& scope = map_.scopes[std::exchange(at, map_.scopes[at].parent)];
        if (scope.call.number != 0) position = {scope.call, scope.parent};
      }
      // Only the code that loads the parameters has no column.
      starts_line_[i] = position.line.number != 0 && own.column != 0;
      if (position.line.number == 0) position.line = last;
      last = position.line;
    }
  }

  void capture(const ptx::Instruction& instruction, const sim::Op& op, Point& point) const {
    if (instruction.operands.empty()) return;
    const ptx::Operand& first = instruction.operands.front();
    const bool is_group = first.form == Form::kVector || first.form == Form::kPair;
    const std::span<const ptx::Operand> results = is_group ? first.parts : std::span(&first, 1);
    for (std::size_t i = 0; i < std::min(results.size(), op.results.size()); ++i) {
      const auto known = variables_in_.find(results[i].index);
      if (results[i].form != Form::kRegister || known == variables_in_.end() ||
          op.results[i] == sim::kSinkSlot) {
        continue;
      }
      for (const std::uint32_t variable : known->second)
        point.captures.push_back({variable, op.results[i]});
    }
  }

  [[nodiscard]] std::vector<std::uint32_t> declared_between(std::uint32_t head,
                                                            std::uint32_t end) const {
    std::vector<std::uint32_t> variables;
    for (std::size_t scope = 0; scope < map_.scopes.size(); ++scope) {
      if (scope_starts_[scope] <= head || scope_starts_[scope] > end) continue;
      for (const Variable& each : map_.scopes[scope].variables) {
        if (each.home == Home::kRegisters) variables.push_back(each.index);
      }
    }
    return variables;
  }

  /// The instructions after @p before and up to @p to were folded into the operation before.
  void add_straight_points(std::size_t op, std::uint32_t before, std::uint32_t to) {
    const sim::Op& earlier = function_.ops[op - 1];
    for (std::uint32_t i = before + 1; i <= to; ++i) {
      Point point{.position = positions_[i]};
      capture(source_.instructions[i - 1], earlier, point);
      const bool is_new_line = !starts_line_[i - 1] || positions_[i].line != positions_[i - 1].line;
      point.may_stop = starts_line_[i] && (is_new_line || earlier.run == sim::exec::call ||
                                           earlier.run == sim::exec::call_indirect);
      if (point.may_stop || !point.captures.empty()) map_.points[op].push_back(std::move(point));
    }
  }

  void add_points() {
    const std::vector<sim::Op>& ops = function_.ops;
    // An operation that the decoder added has no instruction, and counts as the next one's start.
    std::vector<std::uint32_t> origins(ops.size());
    std::map<std::size_t, std::size_t> entries = {{0, 0}};  // To the last that jumps there.
    for (std::size_t op = ops.size(); op-- > 0;) {
      const std::size_t next = op + 1 < ops.size() ? origins[op + 1] : positions_.size() - 1;
      origins[op] = std::uint32_t(ops[op].instruction != 0 ? ops[op].instruction - 1 : next);
      if (ops[op].run == sim::exec::jump || ops[op].run == sim::exec::branch)
        entries.emplace(ops[op].detail, op);
      if (ops[op].run != sim::exec::branch_table) continue;
      for (const std::uint32_t to : function_.branch_tables[ops[op].detail])
        entries.emplace(to, op);
    }
    map_.points.resize(ops.size());
    for (std::size_t op = 0; op < ops.size(); ++op) {
      const std::uint32_t origin = origins[op];
      map_.positions.push_back(positions_[origin]);
      if (const auto entry = entries.find(op); entry != entries.end()) {
        map_.points[op].push_back({.forgotten = declared_between(origin, origins[entry->second]),
                                   .position = positions_[origin],
                                   .may_stop = starts_line_[origin]});
      } else {
        add_straight_points(op, origins[op - 1], origin);
      }
    }
  }

  const ModuleView& module_;
  const ptx::Function& source_;
  const sim::Function& function_;
  const ptx::SourceFunction& described_;
  FunctionMap map_;
  std::vector<SourcePosition> positions_;  ///< By instruction.
  std::vector<bool> starts_line_;
  std::vector<std::uint32_t> scope_starts_;
  std::map<std::uint32_t, std::set<std::uint32_t>> variables_in_;  ///< By register.
};

}  // namespace

SourceMap::SourceMap(const sim::Code& code, const ptx::DebugSource* statics)
    : sources_(code.sources), functions_(code.functions.size()) {
  for (std::size_t index = 0; index < sources_.size(); ++index) {
    if (sources_[index] == nullptr) continue;
    ModuleView module{sources_[index]->info(), code.symbols[index]};
    for (const auto& [number, name] : code.user_files[index]) {
      const auto known = std::ranges::find(files_, name);
      module.files[number] = std::uint32_t(known - files_.begin());
      if (known == files_.end()) files_.push_back(name);
    }
    module.find_unscoped(statics);
    for (const auto& [info, each] : module.unscoped)
      globals_.push_back(module.variable(*info, *each));
    for (const ptx::Function& source :
         ptx::parse(sources_[index]->text(), ptx::Names::kKept).functions) {
      const sim::Function& function = code.functions[module.symbols.at(source.name).index];
      const bool is_users = std::ranges::any_of(function.ops, &sim::Op::site);
      if (is_users && function.module == index && module.info.functions.contains(source.name))
        functions_[function.id] = FunctionMapper(module, source, function).map();
    }
  }
  for (const FunctionMap& function : functions_) {
    for (const std::vector<Point>& points : function.points) {
      for (const Point& point : points) {
        if (point.may_stop) stops_.insert(point.position.line);
      }
    }
  }
}

std::optional<Line> SourceMap::next_stop(Line from) const {
  const auto spans_it = [&](const FunctionMap& function) {
    const auto has = [&](const auto& relation) {
      return std::ranges::any_of(function.positions, [&](const SourcePosition& position) {
        return position.line.number != 0 && position.line.file == from.file &&
               relation(position.line, from);
      });
    };
    return has(std::less_equal()) && has(std::greater_equal());
  };
  if (!stops_.contains(from) && std::ranges::none_of(functions_, spans_it)) return std::nullopt;
  const auto next = stops_.lower_bound(from);
  return next != stops_.end() && next->file == from.file ? std::optional(*next) : std::nullopt;
}

SourceLocation SourceMap::location(Line line) const {
  return line.number == 0 ? SourceLocation() : SourceLocation{files_[line.file], int(line.number)};
}

}  // namespace cdplab::debug
