#include "server/session/quiz.hpp"

#include <iterator>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "protocol/error.hpp"
#include "server/session/notices.hpp"

namespace orrery::session {

void Quiz::ask(std::optional<protocol::Asking> asking) {
  if (!asking || !asking_ || asking->id != asking_->id) {
    while (!unreported_.empty()) earlier_reports_.push_back(report_some());
    answers_.clear();
  }
  asking_ = std::move(asking);
  notice_.reset();
  if (!asking_) return;
  nlohmann::json fields = protocol::asking_json(*asking_);
  fields["type"] = "question";
  notice_ = std::make_shared<const std::string>(fields.dump());
}

void Quiz::take(const std::string& pupil_id, const std::string& name, const protocol::GiveAnswer& given,
                std::size_t most_answers) {
  if (!asking_ || asking_->id != given.question || !asking_->reveal.empty())
    throw protocol::Error("question_closed", "That answer came too late: the question is closed.");
  protocol::check_answer(asking_->question, given.answer);
  if (answers_.size() >= most_answers && !answers_.contains(pupil_id)) {
    throw protocol::Error("question_closed",
                          fmt::format("This question has {} answers, and takes no more.", most_answers));
  }
  answers_[pupil_id] = {name, protocol::answer_json(given.answer).dump()};
  unreported_.insert(pupil_id);
}

void Quiz::forget(const std::string& pupil_id) {
  answers_.erase(pupil_id);
  unreported_.erase(pupil_id);
}

Bytes Quiz::receipt(const std::string& pupil_id) const {
  const auto found = answers_.find(pupil_id);
  if (!asking_ || found == answers_.end()) return nullptr;
  return std::make_shared<const std::string>(fmt::format(R"({{"type":"answered","question":{},"answer":{}}})",
                                                         json_string(asking_->id), found->second.json));
}

void Quiz::report_all_again() {
  for (const auto& entry : answers_) unreported_.insert(entry.first);
}

Bytes Quiz::next_report() {
  if (earlier_reports_.empty()) return report_some();
  Bytes report = std::move(earlier_reports_.front());
  earlier_reports_.pop_front();
  return report;
}

Bytes Quiz::report_some() {
  constexpr std::size_t enough_bytes = 64'000;
  std::string rows;
  while (!unreported_.empty() && rows.size() < enough_bytes) {
    const auto id = unreported_.extract(unreported_.begin());
    const Given& given = answers_.at(id.value());
    fmt::format_to(std::back_inserter(rows), R"({}{{"id":{},"name":{},"answer":{}}})",
                   rows.empty() ? "" : ",", json_string(id.value()), json_string(given.name), given.json);
  }
  return std::make_shared<const std::string>(fmt::format(
      R"({{"type":"answers","question":{},"answers":[{}]}})", json_string(asking_ ? asking_->id : ""), rows));
}

}  // namespace orrery::session
