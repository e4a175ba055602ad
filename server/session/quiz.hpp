#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "protocol/messages.hpp"
#include "server/session/host.hpp"

namespace orrery::session {

/// A class's present question, and the answers on their way to the teacher, whose page keeps and marks them.
class Quiz {
 public:
  /// Null between questions, and after a restart until the teacher's page has asked again.
  const protocol::Asking* asking() const { return asking_ ? &*asking_ : nullptr; }
  /// The `question` message, which is the same for all.
  const Bytes& notice() const { return notice_; }
  /// The answers stay if the id does.
  void ask(std::optional<protocol::Asking> asking);

  /// Replaces the pupil's earlier answer. Throws protocol::Error.
  void take(const std::string& pupil_id, const std::string& name, const protocol::GiveAnswer& given,
            std::size_t most_answers);
  void forget(const std::string& pupil_id);
  /// The `answered` message, or null for a pupil who has not.
  Bytes receipt(const std::string& pupil_id) const;

  /// For a teacher who has just connected.
  void report_all_again();
  bool has_news() const { return !unreported_.empty() || !earlier_reports_.empty(); }
  /// The next `answers` message, small enough for a mailbox. There must be news.
  Bytes next_report();

 private:
  struct Given {
    std::string name;
    std::string json;
  };

  Bytes report_some();

  std::optional<protocol::Asking> asking_;
  Bytes notice_;
  std::map<std::string, Given> answers_;  ///< By pupil's id.
  std::set<std::string> unreported_;
  std::deque<Bytes> earlier_reports_;  ///< Of questions that ended before all was reported.
};

}  // namespace orrery::session
