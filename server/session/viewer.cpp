#include "server/session/viewer.hpp"

#include <utility>

#include "server/session/notices.hpp"

namespace orrery::session {

void Viewer::send(Bytes json, std::string_view topic) {
  if (!closed_) connection_.send_text(std::move(json), topic);
}

void Viewer::send_frame(protocol::FrameHeader header, Bytes payload, Bytes note, double now_s) {
  if (closed_) return;
  header.note_bytes = note ? note->size() : 0;
  header.number = congestion.send(header.number, header.codec, payload->size() + header.note_bytes, now_s);
  connection_.send_frame(protocol::write_frame_header(header), std::move(payload), std::move(note));
}

void Viewer::send_error(const protocol::Error& error) {
  // Past these, an error replaces one that is still unread, so that rubbish cannot fill the mailbox.
  constexpr int always_kept = 100;
  if (errors_ <= always_kept) ++errors_;
  send(error_notice(error, false), errors_ <= always_kept ? "" : "error");
}

void Viewer::refuse(const protocol::Error& error) {
  send(error_notice(error, true));
  const bool passing =
      error.code() == "server_full" || error.code() == "room_full" || error.code() == "too_many_guesses";
  close(passing ? Closing::try_later : Closing::policy);
}

void Viewer::send_away() {
  send(bare_notice("reconnect"));
  close(Closing::restart);
}

void Viewer::close(Closing code) {
  if (!std::exchange(closed_, true)) connection_.close(static_cast<int>(code));
}

}  // namespace orrery::session
