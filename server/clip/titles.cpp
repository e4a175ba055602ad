#include "server/clip/titles.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include "server/clip/lines.hpp"

namespace orrery::clip {
namespace {

// Those of the page's panels.
const glm::vec4 card_ground = glm::vec4(15, 19, 29, 255) * 0.82F;
const glm::vec4 caption_ink{233, 237, 245, 255};
const glm::vec4 title_ink{255, 207, 112, 255};
constexpr double caption_fade_s = 0.3;

int whole_px(double length) { return static_cast<int>(std::lround(length)); }

/// `colour` is premultiplied, from 0 to 255. Outside the image it does nothing.
void blend_pixel(picture::Image& image, int x, int y, const glm::vec4& colour) {
  if (x < 0 || y < 0 || x >= image.width || y >= image.height) return;
  std::uint8_t* pixel = &image.bytes[image.offset(x, y)];
  const float kept = 1 - colour.a / 255;
  for (int channel = 0; channel < 4; ++channel) {
    const float level = colour[channel] + kept * static_cast<float>(pixel[channel]);
    pixel[channel] = static_cast<std::uint8_t>(std::min(level + 0.5F, 255.0F));
  }
}

picture::Image blank_card(int width, int height, float corner_px) {
  picture::Image card{.width = width, .height = height};
  card.bytes.resize(card.offset(0, height));
  const glm::vec2 half = glm::vec2(width, height) / 2.0F;
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const glm::vec2 beyond = glm::max(glm::abs(glm::vec2(x, y) + 0.5F - half) - half + corner_px, 0.0F);
      blend_pixel(card, x, y, card_ground * glm::clamp(corner_px + 0.5F - glm::length(beyond), 0.0F, 1.0F));
    }
  }
  return card;
}

void write_centred(picture::Image& card, const picture::Image& letters, int middle, int top,
                   const glm::vec4& ink) {
  for (int y = 0; y < letters.height; ++y) {
    for (int x = 0; x < letters.width; ++x) {
      const float coverage = static_cast<float>(letters.bytes[letters.offset(x, y)]) / 255;
      blend_pixel(card, middle - letters.width / 2 + x, top + y, ink * coverage);
    }
  }
}

void lay_card(picture::Image& image, const picture::Image& card, glm::ivec2 corner, float opacity) {
  for (int y = 0; y < card.height; ++y) {
    for (int x = 0; x < card.width; ++x) {
      const std::uint8_t* pixel = &card.bytes[card.offset(x, y)];
      blend_pixel(image, corner.x + x, corner.y + y,
                  glm::vec4(pixel[0], pixel[1], pixel[2], pixel[3]) * opacity);
    }
  }
}

/// Adds black above and below. Returns the row under the picture.
int letterbox(picture::Image& image, int height) {
  const int top = (height - image.height) / 4;
  const int bottom = top + image.height;
  image.bytes.insert(image.bytes.begin(), image.offset(0, top), 0);
  image.bytes.resize(image.offset(0, height));
  image.height = height;
  return bottom;
}

}  // namespace

Titles::Titles(Script script, std::filesystem::path font)
    : script_(std::move(script)), font_file_(std::move(font)) {
  const auto [shorter, longer] = std::minmax(script_.format.width, script_.format.height);
  const bool is_upright = script_.format.height > script_.format.width;
  size_px_ = std::max(static_cast<float>(is_upright ? std::sqrt(shorter * longer) : shorter) / 30, 8.0F);
}

const picture::Font& Titles::font() {
  if (!font_) font_ = std::make_unique<picture::Font>(font_file_);
  return *font_;
}

std::vector<Titles::Card> Titles::caption_cards(const Shot& shot, int room_px) {
  const float width = std::min(static_cast<float>(script_.format.width) - 3 * size_px_, 42 * size_px_);
  const std::vector<std::string> title = wrapped(shot.title, font(), size_px_, width);
  std::vector<std::string> lines = title;
  for (std::string& line : wrapped(shot.caption, font(), size_px_, width)) lines.push_back(std::move(line));

  const int pitch = whole_px(1.35 * size_px_);
  const int margin = whole_px(0.5 * size_px_);
  const std::size_t most_lines = std::max((room_px - 2 * margin) / pitch, 1);
  const std::size_t count = (lines.size() + most_lines - 1) / most_lines;
  std::vector<Card> cards;
  for (std::size_t page = 0; page < count; ++page) {
    const std::size_t first = lines.size() * page / count;
    const auto shown = std::span(lines).subspan(first, lines.size() * (page + 1) / count - first);
    float widest = 0;
    for (const std::string& line : shown) widest = std::max(widest, font().width(line, size_px_));
    Card& card = cards.emplace_back(blank_card(
        whole_px(widest) + 3 * margin, static_cast<int>(shown.size()) * pitch + 2 * margin, size_px_ / 2));
    for (std::size_t row = 0; row < shown.size(); ++row) {
      write_centred(card, font().draw(shown[row], size_px_, 1), card.width / 2,
                    margin + static_cast<int>(row) * pitch,
                    first + row < title.size() ? title_ink : caption_ink);
    }
  }
  return cards;
}

Titles::Card Titles::clock_card(std::string utc) {
  std::ranges::replace(utc, 'T', ' ');
  if (utc.ends_with('Z')) utc.replace(utc.size() - 1, 1, " UTC");
  const float size = 0.8F * size_px_;
  // Every digit takes the room of a zero, or the line would tremble.
  const auto room_for = [&](char c) {
    return font().width(std::string(1, c >= '0' && c <= '9' ? '0' : c), size);
  };
  float width = size;
  for (const char c : utc) width += room_for(c);
  Card card = blank_card(whole_px(width), whole_px(1.75 * size), size / 2);
  float left = size / 2;
  for (const char c : utc) {
    write_centred(card, font().draw(std::string(1, c), size, 1), whole_px(left + room_for(c) / 2),
                  whole_px(0.25 * size) - 1, caption_ink);
    left += room_for(c);
  }
  return card;
}

void Titles::draw(const Frame& frame, picture::Image& image) {
  const encode::FilmFormat& format = script_.format;
  const int edge = whole_px(0.7 * size_px_);
  const int under_picture = image.height < format.height ? letterbox(image, format.height) : format.height;
  const int room_below = format.height - under_picture - 2 * edge;
  const int room_over = format.height / 4;

  const Shot& shot = script_.shots[frame.shot];
  if (shot_ != frame.shot) {
    cards_.clear();
    if (!(shot.title + shot.caption).empty()) cards_ = caption_cards(shot, std::max(room_below, room_over));
    shot_ = frame.shot;
  }
  if (!cards_.empty()) {
    const double frames_each = shot.frames / static_cast<double>(cards_.size());
    const auto page = static_cast<std::size_t>(frame.index / frames_each);
    const double since = frame.index - static_cast<double>(page) * frames_each;
    // The first frame stands for the clip in players, and the last stays on the screen.
    const bool is_first = frame.shot == 0 && page == 0;
    const bool is_last = frame.shot + 1 == script_.shots.size() && page + 1 == cards_.size();
    const double fade = std::min(caption_fade_s * format.fps, frames_each / 4);
    const double opacity =
        std::min({1.0, is_first ? 1 : (since + 1) / fade, is_last ? 1 : (frames_each - since) / fade});
    const Card& card = cards_[page];
    const int top = std::min(under_picture + edge, format.height - edge - card.height);
    lay_card(image, card, {(format.width - card.width) / 2, top}, static_cast<float>(opacity));
  }
  if (const std::string utc = script_.shows_clock ? frame.view->utc() : ""; !utc.empty()) {
    const Card card = clock_card(utc);
    lay_card(image, card, {format.width - edge - card.width, edge}, 1);
  }
}

}  // namespace orrery::clip
