#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <optional>
#include <string_view>

#include "server/session/host.hpp"

namespace orrery::net {

/// What waits to be written to one WebSocket.
class Mailbox {
 public:
  /// Flow control keeps frames far below these, so only a client that asks and never reads gets here.
  static constexpr std::size_t most_letters = 1024;
  static constexpr std::size_t most_text_bytes = std::size_t{1} << 20U;

  struct Letter {
    session::Bytes bytes;
    std::optional<std::array<std::uint8_t, 16>> frame_header;  ///< Without one it is text.
    std::string_view topic;
    session::Bytes note;  ///< After a frame's bytes, if it has one.
  };

  /// A letter with a topic replaces the waiting one of that topic. False when the mailbox overflows.
  bool add(Letter letter) {
    if (!letter.topic.empty()) {
      std::erase_if(letters_, [&](const Letter& old) {
        if (old.topic == letter.topic) text_bytes_ -= text_size(old);
        return old.topic == letter.topic;
      });
    }
    text_bytes_ += text_size(letter);
    letters_.push_back(std::move(letter));
    return letters_.size() <= most_letters && text_bytes_ <= most_text_bytes;
  }

  std::optional<Letter> take() {
    if (letters_.empty()) return std::nullopt;
    Letter letter = std::move(letters_.front());
    letters_.pop_front();
    text_bytes_ -= text_size(letter);
    return letter;
  }

 private:
  static std::size_t text_size(const Letter& letter) {
    return letter.frame_header ? 0 : letter.bytes->size();
  }

  std::deque<Letter> letters_;
  std::size_t text_bytes_ = 0;
};

}  // namespace orrery::net
