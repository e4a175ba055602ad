// Questions to a class, and its answers.
#include <utility>

#include <fmt/core.h>

#include "protocol/link.hpp"
#include "server/session/classroom.hpp"
#include "server/session/notices.hpp"

namespace orrery::session {

void Classroom::act(Viewer& sender, const protocol::Ask& ask) {
  need_teacher(sender, "Only the teacher can ask a question.");
  const auto& asking = ask.asking;
  if (!asking && record_.question.empty()) return;
  quiz_.ask(asking);
  reports_.soon();
  const bool is_another = !asking || asking->id != record_.question;
  record_.question = asking ? asking->id : "";
  const bool is_task =
      asking && asking->question.kind == protocol::QuestionKind::task && asking->reveal.empty();
  const bool was_task = std::exchange(record_.on_task, is_task);
  was_task && (is_another || !is_task) ? act(sender, protocol::Recall{}) : tell_all();
  if (!asking) return;
  for (Viewer* teacher : teachers_) teacher->send(quiz_.notice(), "question");
  for (const Pupil& pupil : roll_) {
    if (pupil.viewer != nullptr) pupil.viewer->send(quiz_.notice(), "question");
  }
}

void Classroom::act(Viewer& sender, const protocol::GiveAnswer& given) {
  const Pupil* pupil = roll_.find(&sender);
  if (pupil == nullptr) throw protocol::Error("bad_answer", "Only a pupil can answer.");
  // The teacher's page opens a view that is handed in, with the teacher's rights.
  const auto* link = std::get_if<std::string>(&given.answer);
  if (record_.on_task && link != nullptr && protocol::read_link(*link).target == "city" && sender.guest)
    throw protocol::Error("not_shown_in_class", "Only the teacher can open that city.");
  // With room for those who have left.
  quiz_.take(pupil->id, pupil->name.shown, given,
             2 * static_cast<std::size_t>(services_.limits.max_room_size));
  sender.send(quiz_.receipt(pupil->id), "answered");
  reports_.soon();
}

void Classroom::show_question_to(const Pupil& newcomer) {
  if (const Bytes receipt = quiz_.receipt(newcomer.id)) newcomer.viewer->send(receipt, "answered");
  if (quiz_.notice()) newcomer.viewer->send(quiz_.notice(), "question");
}

void Classroom::show_question_to(Viewer& teacher) {
  if (quiz_.notice()) {
    teacher.send(quiz_.notice(), "question");
  } else if (!record_.question.empty()) {
    teacher.send(std::make_shared<const std::string>(
        fmt::format(R"({{"type":"askAgain","question":{}}})", json_string(record_.question))));
  }
  quiz_.report_all_again();
  reports_.soon();
}

void Classroom::report_answers() {
  if (teachers_.empty() || !quiz_.has_news()) return;
  const Bytes report = quiz_.next_report();
  for (Viewer* teacher : teachers_) teacher->send(report);
  if (quiz_.has_news()) reports_.soon();
}

}  // namespace orrery::session
