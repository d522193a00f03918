#include "lms/columns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/errors.hpp"

namespace cdplab::lms {
namespace {

using Columns = std::vector<const GradeColumn*>;

// As words(), but `Lab04` gives `lab` and `4`.
Words title_words(std::string_view title) {
  std::string spaced;
  for (const char c : title) {
    const bool digit = c >= '0' && c <= '9';
    if (!spaced.empty() && digit != all_digits(spaced.substr(spaced.size() - 1))) spaced += ' ';
    spaced += c;
  }
  Words found = words(spaced);
  for (std::string& word : found) {
    if (all_digits(word)) word.erase(0, std::min(word.find_first_not_of('0'), word.size() - 1));
  }
  return found;
}

bool has_phrase(const Words& text, const Words& phrase) {
  return !phrase.empty() &&
         std::search(text.begin(), text.end(), phrase.begin(), phrase.end()) != text.end();
}

bool names_lab(const Words& title, const LabSign& lab) {
  return has_phrase(title, title_words(lab.name)) || holds(title, squash(lab.name)) ||
         has_phrase(title, title_words(lab.title));
}

// `Lab 4`, `Lab04`, `Lab F1`
bool numbers_lab(const Words& title, const LabSign& lab) {
  return std::ranges::any_of(Words{"lab ", "labor ", "laboratory "}, [&](const std::string& word) {
    return has_phrase(title, title_words(word + lab.label));
  });
}

// Any other word may make it other work, such as a quiz or a report, and so may a second number.
bool says_no_more(const Words& title, const LabSign& lab) {
  const Words own = title_words(join({lab.name, lab.title, squash(lab.name), lab.label}, " "));
  return std::ranges::count_if(title, all_digits) <= 1 &&
         std::ranges::all_of(title, [&](const std::string& word) {
           return holds(own, word) || all_digits(word) ||
                  is_one_of(word, {"lab", "labor", "laboratory", "assignment", "homework", "hw",
                                   "exercise", "cuda", "cdp", "cdplab", "cu"});
         });
}

template <typename Test>
Columns columns_where(const Roster& roster, Test test) {
  Columns found;
  for (const GradeColumn& column : roster.columns) {
    if (test(column)) found.push_back(&column);
  }
  return found;
}

// A title that names a lab without our number for it shows that the course counts in its own way.
bool may_count_otherwise(const Roster& roster, const LabSign& lab, std::span<const LabSign> labs) {
  return std::ranges::any_of(roster.columns, [&](const GradeColumn& column) {
    const Words title = title_words(column.title);
    const auto is_as_ours = [&](const LabSign& named) {
      return names_lab(title, named) && numbers_lab(title, named);
    };
    const auto is_named = [&](const LabSign& named) { return names_lab(title, named); };
    const bool is_numbered = holds(title, "lab") && std::ranges::any_of(title, all_digits);
    return std::ranges::none_of(labs, is_as_ours) &&
           (is_named(lab) || (is_numbered && std::ranges::any_of(labs, is_named)));
  });
}

Columns own_columns(const Roster& roster, const LabSign& lab, std::span<const LabSign> labs) {
  const auto titled = [&](auto fits) {
    return columns_where(roster, [&](const GradeColumn& column) {
      const Words title = title_words(column.title);
      return fits(title, lab) && says_no_more(title, lab);
    });
  };
  const Columns named = titled(names_lab);
  return named.empty() && !may_count_otherwise(roster, lab, labs) ? titled(numbers_lab) : named;
}

std::string quoted_headers(const Roster& roster, Columns columns) {
  if (columns.empty()) columns = columns_where(roster, [](const GradeColumn&) { return true; });
  Words headers;
  for (const GradeColumn* column : columns)
    headers.push_back('"' + roster.header[column->index] + '"');
  return headers.empty() ? "none" : join(headers, ", ");
}

const GradeColumn* chosen_column(const Roster& roster, const LabSign& lab,
                                 const std::string& title) {
  const Columns found = columns_where(roster, [&](const GradeColumn& column) {
    return title == column.id || words(title) == words(column.title) ||
           words(title) == words(roster.header[column.index]);
  });
  if (found.size() == 1) return found[0];
  throw InputError(fmt::format(
      "the course file gives {} the column \"{}\", but the roster has {}: {}", lab.name,
      tidy(title), found.empty() ? "only these" : "several", quoted_headers(roster, found)));
}

// The download's own column takes all its labs, unless the gradebook has columns for them too. Then
// each keeps its own if the download's is one of those, and anything else is a guess.
Columns titled_columns(const Roster& roster, const LabSign& lab, std::span<const LabSign> labs,
                       const Words& assigned, const std::string& download_title) {
  Columns titled = columns_where(roster, [&](const GradeColumn& column) {
    return !download_title.empty() && title_words(column.title) == title_words(download_title);
  });
  if (titled.size() != 1) return own_columns(roster, lab, labs);
  Columns theirs;
  for (const LabSign& each : labs) {
    const Columns own = holds(assigned, each.name) ? own_columns(roster, each, labs) : Columns();
    if (own.size() == 1) theirs.push_back(own[0]);
  }
  if (assigned.size() == 1 || theirs.empty()) return titled;
  const bool each_has_one = theirs.size() == assigned.size() && holds(theirs, titled[0]);
  return each_has_one ? own_columns(roster, lab, labs) : Columns();
}

void add_to_plan(ColumnPlan& plan, const GradeColumn& column, const std::string& lab) {
  const auto known = std::ranges::find(plan.columns, column.index,
                                       [](const LabColumn& used) { return used.column.index; });
  if (known == plan.columns.end()) return plan.columns.push_back({column, {lab}});
  known->labs.push_back(lab);
}

std::string course_file_lines(const LabSign& lab) {
  return fmt::format(
      "Say so in a course file, and pass it with --course:\n    format = 1\n    [labs.{}]\n    ",
      lab.name);
}

std::string no_column(const Roster& roster, const LabSign& lab, const Columns& rivals) {
  return fmt::format("{} {}column = \"TITLE\"\n  The columns are: {}",
                     rivals.empty()
                         ? "the titles do not show for certain which column is this lab's."
                         : "several columns could be this lab's.",
                     course_file_lines(lab), quoted_headers(roster, rivals));
}

}  // namespace

ColumnPlan plan_columns(const Roster& roster, std::span<const LabSign> labs, const Words& assigned,
                        const std::map<std::string, ColumnChoice>& choices,
                        const std::string& download_title) {
  const auto choice_of = [&](const LabSign& lab) {
    return choices.contains(lab.name) ? choices.at(lab.name) : ColumnChoice{};
  };
  ColumnPlan plan;
  std::size_t next_new = roster.header.size();
  for (const LabSign& lab : labs) {
    if (!holds(assigned, lab.name)) continue;
    const ColumnChoice choice = choice_of(lab);
    Columns found;
    if (roster.platform == Platform::kMoodle) {
      found = {roster.columns.data()};
    } else if (!choice.title.empty()) {
      found = {chosen_column(roster, lab, choice.title)};
    } else {
      found = titled_columns(roster, lab, labs, assigned, download_title);
      std::erase_if(found, [&](const GradeColumn* column) {
        return std::ranges::any_of(choices, [&](const auto& other) {
          return other.second.title == column->id
                     ? !column->id.empty()
                     : words(other.second.title) == words(column->title);
        });
      });
    }
    if (found.empty() && roster.platform == Platform::kPlain) {
      add_to_plan(plan, {.index = next_new++, .title = lab.name, .points = choice.points},
                  lab.name);
    } else if (found.size() != 1) {
      plan.problems[lab.name] = no_column(roster, lab, found);
    } else if (!found[0]->unusable.empty() && !choice.points) {
      plan.problems[lab.name] = fmt::format("the column \"{}\" cannot take marks: {}",
                                            found[0]->title, found[0]->unusable);
    } else if (!choice.points && found[0]->points.value_or(0) <= 0 &&
               is_course_platform(roster.platform)) {
      plan.problems[lab.name] =
          fmt::format("the roster does not say what \"{}\" is out of. {}column_points = POINTS",
                      found[0]->title, course_file_lines(lab));
    } else {
      GradeColumn column = *found[0];
      if (choice.points) column.points = choice.points;
      add_to_plan(plan, column, lab.name);
    }
  }
  // A column that the course file shares among labs needs all of them, handed in or not.
  for (LabColumn& used : plan.columns) {
    for (const LabSign& lab : labs) {
      const std::string title = choice_of(lab).title;
      if (roster.platform == Platform::kMoodle || title.empty() || holds(used.labs, lab.name))
        continue;
      if (std::ranges::any_of(used.labs, [&](const std::string& name) {
            return choices.contains(name) && words(choices.at(name).title) == words(title);
          })) {
        used.labs.push_back(lab.name);
      }
    }
  }
  return plan;
}

}  // namespace cdplab::lms
