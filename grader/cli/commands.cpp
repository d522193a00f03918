#include "cli/command.hpp"

namespace cdplab::cli {

Command appeal_command();
Command autograde_command();
Command check_command();
Command complete_command();
Command completion_command();
Command debug_command();
Command docs_command();
Command doctor_command();
Command grade_command();
Command gradescope_command();
Command handout_command();
Command hint_command();
Command init_command();
Command list_command();
Command man_page_command();
Command merge_command();
Command mutate_command();
Command new_command();
Command pack_command();
Command prairielearn_command();
Command profile_command();
Command reset_command();
Command run_command();
Command slurm_command();
Command verify_command();

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  Audience audience = Audience::kStudents;
  const auto add = [&](Command command, std::vector<std::string> examples) {
    command.audience = audience;
    command.examples = std::move(examples);
    commands.push_back(std::move(command));
  };
  add(init_command(), {"init my-labs", "init my-labs --update"});
  add(list_command(), {"list"});
  add(check_command(), {"check", "check parent_child --watch", "check 3 --html feedback.html",
                        "check dfs --file attempt.cu --schedule children-first"});
  add(hint_command(), {"hint", "hint parent_child"});
  add(debug_command(), {"debug parent_child", "debug dfs --case star --schedule children-first",
                        "debug program.cu -- input.txt"});
  add(profile_command(), {"profile sparse_rows", "profile quicksort --set cutoff=256",
                          "profile program.cu --html profile.html -- 4096"});
  add(reset_command(), {"reset parent_child"});
  add(pack_command(), {"pack", "pack parent_child dfs --out week2.zip"});
  add(run_command(), {"run program.cu", "run main.cu kernels.cu -I include -D N=64 -- input.txt"});
  add(doctor_command(), {"doctor"});
  add(docs_command(), {"docs"});
  add(completion_command(), {"completion bash"});
  add(complete_command(), {});
  add(man_page_command(), {});

  audience = Audience::kInstructors;
  add(grade_command(), {"grade submissions.zip --roster gradebook.csv --out results",
                        "grade class/ --labs 1,2 --course private --out results"});
  add(appeal_command(), {"appeal results 20417 dfs --html appeal.html"});
  add(merge_command(), {"merge submissions.zip --from part1 --from part2 --out results"});
  add(slurm_command(), {"slurm submissions.zip --shards 8 --out results -- --time=30"});
  add(gradescope_command(), {"gradescope autograder.zip --labs parent_child,dfs"});
  add(prairielearn_command(), {"prairielearn grader --image mycourse/cdplab"});
  add(autograde_command(), {});
  add(verify_command(), {"verify", "verify prefix_sum --course private"});
  add(mutate_command(), {"mutate tail_sum --verbose", "mutate prefix_sum --course private"});
  add(new_command(), {"new prefix_sum --from tail_sum --course private"});
  add(handout_command(), {"handout student-repo --labs 1,2", "handout student-repo --update"});
  return commands;
}

}  // namespace cdplab::cli
