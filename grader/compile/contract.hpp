/// @file
/// Finds the entry kernel. The compiler itself matches its name and signature, so typedefs,
/// qualifiers, overloads and `extern "C"` count exactly as they do in the lab's host program.
#pragma once

#include <string>
#include <string_view>

#include "compile/compiler.hpp"

namespace cdplab::compile {

/// What a compiler's log calls the lines of contract_lines().
inline constexpr const char* kContractName = "cdplab_contract";

/// To go after the source. They compile only if it declares the requested kernel.
[[nodiscard]] std::string contract_lines(const Request& request);

/// The symbol that those lines chose; empty if they were not compiled.
[[nodiscard]] std::string chosen_entry(std::string_view ptx);

/// Takes their traces out of the module.
void remove_contract(ptx::Module& module);

/// Says what a source that compiles has in place of the requested kernel.
[[nodiscard]] Finding explain_broken_contract(const Request& request, const ptx::Module& module);

/// Lines that compile after a source only if it meets the demand.
[[nodiscard]] std::string demand_lines(const Demand& demand);
[[nodiscard]] Finding explain_unmet_demand(const Request& request, const Demand& demand);

/// For a host entry. They define `cdplab_entry`, which calls it with an array of its arguments'
/// addresses.
[[nodiscard]] std::string host_contract_lines(const Request& request);

/// For a source that compiles, but not with those lines.
[[nodiscard]] Finding explain_broken_host_contract(const Request& request, std::string_view source);

}  // namespace cdplab::compile
