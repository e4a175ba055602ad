#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "render/picture/font.hpp"
#include "server/clip/playback.hpp"

namespace orrery::clip {

/// Writes a clip's captions and its clock over the pictures. Use it on one thread at a time.
class Titles {
 public:
  Titles(Script script, std::filesystem::path font);

  /// `image` comes out at the clip's size.
  void draw(const Frame& frame, picture::Image& image);

 private:
  /// Light letters, premultiplied, on a dark ground.
  using Card = picture::Image;

  const picture::Font& font();
  /// A caption that is too long for one card is shown on several in turn.
  std::vector<Card> caption_cards(const Shot& shot, int room_px);
  Card clock_card(std::string utc);

  Script script_;
  std::filesystem::path font_file_;
  std::unique_ptr<const picture::Font> font_;
  float size_px_;
  std::optional<std::size_t> shot_;
  std::vector<Card> cards_;  ///< Of that shot.
};

}  // namespace orrery::clip
