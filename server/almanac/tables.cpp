#include "server/almanac/tables.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "protocol/error.hpp"
#include "server/almanac/words.hpp"
#include "server/assets/slug.hpp"
#include "server/astro/calendar.hpp"
#include "server/astro/units.hpp"

namespace orrery::almanac {
namespace {

/// "2027-08-02 13:05:12  Greatest, 82° up in the south-west"
std::string stage_line(const Watcher& watcher, const Stage& stage) {
  const std::string local = local_iso(watcher.zone(), stage.utc_days);
  const std::size_t time = local.find('T') + 1;
  return fmt::format("{} {}  {}{}", local.substr(0, time - 1), local.substr(time, 8), stage.label,
                     stage.bearing ? ", " + where_in_words(*stage.bearing) : "");
}

std::string csv_cell(std::string_view text) {
  if (text.find_first_of(",\"\n") == std::string_view::npos) return std::string(text);
  std::string cell = "\"";
  for (const char c : text) cell.append(c == '"' ? 2 : 1, c);
  return cell + '"';
}

std::string calendar_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '\\' || c == ';' || c == ',' || c == '\n') escaped += '\\';
    escaped += c == '\n' ? 'n' : c;
  }
  return escaped;
}

std::string calendar_time(double utc_days) {
  std::string text = astro::iso_text(utc_days);
  if (text.size() != 20)
    throw protocol::Error("bad_query", "A calendar cannot hold a date before the year 0.");
  std::erase_if(text, [](char c) { return c == '-' || c == ':'; });
  return text;
}

/// Folded at 75 bytes, and never within a character.
void add_calendar_line(std::string& file, std::string_view name, std::string_view value) {
  const std::string line = fmt::format("{}:{}", name, value);
  for (std::string_view rest = line; !rest.empty();) {
    std::size_t size = std::min<std::size_t>(rest.size(), 74);
    while (size < rest.size() && (static_cast<unsigned char>(rest[size]) & 0xC0U) == 0x80) --size;
    file.append(rest.size() == line.size() ? "" : " ").append(rest.substr(0, size)).append("\r\n");
    rest.remove_prefix(size);
  }
}

}  // namespace

std::string text_table(const Watcher& watcher, std::span<const Event> events, double from_utc_days) {
  std::string text = watcher.lookout
                         ? fmt::format("{}. Times are {}, or as marked.\n\n", watcher.lookout->name,
                                       zone_in_words(watcher.zone(), from_utc_days))
                         : "The whole Earth. Times are UTC.\n\n";
  for (const Event& event : events) {
    const std::string local = local_iso(watcher.zone(), event.utc_days + 30 / astro::day_s);
    const std::size_t time = local.find('T') + 1;
    text += fmt::format("{} {} {}  {}{}. {}\n", local.substr(0, time - 1), local.substr(time, 5),
                        local.substr(time + 8), event.title, event.at_the_sun ? " (*)" : "", event.detail);
    if (event.kind.starts_with("jupiter")) continue;
    for (const Stage& stage : event.stages) text += fmt::format("{:4}{}\n", "", stage_line(watcher, stage));
  }
  if (events.empty()) text += "There are no such events.\n";
  if (std::ranges::any_of(events, &Event::at_the_sun)) text += fmt::format("\n(*) {}\n", sun_warning);
  return text;
}

std::string csv_table(const Watcher& watcher, std::span<const Event> events) {
  std::string text = "utc,local,kind,type,title,detail,link,warning\r\n";
  for (const Event& event : events) {
    text += fmt::format("{},{},{},{},{},{},{},{}\r\n", astro::iso_text(event.utc_days),
                        local_iso(watcher.zone(), event.utc_days), event.kind, event.type,
                        csv_cell(event.title), csv_cell(event.detail), csv_cell(event.link),
                        event.at_the_sun ? csv_cell(sun_warning) : "");
  }
  return text;
}

std::string icalendar(const Watcher& watcher, std::span<const Event> events, double now_utc_days,
                      const std::function<std::string(const std::string& link)>& address_of) {
  std::string file;
  const auto add = [&](std::string_view name, std::string_view value) {
    add_calendar_line(file, name, value);
  };
  const std::optional<Lookout>& lookout = watcher.lookout;
  add("BEGIN", "VCALENDAR");
  add("VERSION", "2.0");
  add("PRODID", "-//Orrery//Almanac//EN");
  add("X-WR-CALNAME", calendar_text(lookout ? fmt::format("The sky over {}", lookout->name) : "The sky"));
  add("REFRESH-INTERVAL;VALUE=DURATION", "P1W");
  const std::string place =
      lookout ? fmt::format("{:.3f}_{:.3f}", lookout->latitude_deg, lookout->longitude_deg) : "earth";
  for (const Event& event : events) {
    const std::string address = address_of(event.link);
    std::string description = event.detail + "\n";
    for (const Stage& stage : event.stages) description += stage_line(watcher, stage) + "\n";
    if (!event.stages.empty())
      description += fmt::format("Times are {}.\n", zone_in_words(watcher.zone(), event.utc_days));
    if (event.at_the_sun) description += fmt::format("{}\n", sun_warning);
    add("BEGIN", "VEVENT");
    add("UID", fmt::format("{}-{}-{}@orrery", calendar_time(event.utc_days).substr(0, 11),
                           assets::slug_of(event.title), place));
    add("DTSTAMP", calendar_time(now_utc_days));
    add("DTSTART", calendar_time(event.utc_days));
    add("SUMMARY", calendar_text(event.title));
    add("DESCRIPTION", calendar_text(description + address));
    add("URL", address);
    add("CATEGORIES", event.kind);
    if (lookout) add("LOCATION", calendar_text(lookout->name));
    add("TRANSP", "TRANSPARENT");
    add("END", "VEVENT");
  }
  add("END", "VCALENDAR");
  return file;
}

}  // namespace orrery::almanac
