/// @file
/// Runs probes on the first GPU, for the recorder.
#pragma once

#include <cuda.h>

#include "answers.hpp"
#include "forms.hpp"
#include "operands.hpp"

namespace cdplab::sim::alu::testing {

/// One form, compiled for the card. Every member throws std::runtime_error if the driver fails.
class ProbedCard {
 public:
  explicit ProbedCard(const Form& form);
  ~ProbedCard();
  ProbedCard(const ProbedCard&) = delete;
  ProbedCard& operator=(const ProbedCard&) = delete;

  [[nodiscard]] Answers answers(const Operands& operands) const;

 private:
  ptx::Type result_;
  CUmodule module_ = nullptr;
  CUfunction kernel_ = nullptr;
  CUdeviceptr operands_ = 0;
  CUdeviceptr answers_ = 0;
};

}  // namespace cdplab::sim::alu::testing
