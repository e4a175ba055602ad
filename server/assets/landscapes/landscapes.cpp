#include "server/assets/landscapes/landscapes.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>
#include <glm/common.hpp>

#include "server/assets/fields.hpp"
#include "server/assets/files.hpp"
#include "server/assets/landscapes/surroundings.hpp"
#include "server/assets/slug.hpp"

namespace orrery::assets {
namespace {

constexpr int outline_columns = 720;
constexpr std::size_t most_landscapes = 50;

/// The landscape.ini in a folder, or in the one folder that unpacking an archive left within it.
std::optional<std::filesystem::path> landscape_ini_in(const std::filesystem::path& folder, int depth) {
  std::error_code absent;
  for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder, absent)) {
    const std::string name = lower_case(file.filename().string());
    if (name == "landscape.ini") return file;
    if (name == "landscape.ini.txt") refuse(file, "", "ends in .txt, which an editor added: remove that");
    if (const auto inner = depth > 0 ? landscape_ini_in(file, depth - 1) : std::nullopt) return inner;
  }
  return std::nullopt;
}

/// Those in the folders of `root`/landscapes, and of `root` itself.
std::vector<std::filesystem::path> landscape_inis(const std::filesystem::path& root, bool is_users) {
  std::vector<std::filesystem::path> found;
  std::error_code absent;
  for (const std::filesystem::path& folder :
       std::filesystem::directory_iterator(root / "landscapes", absent)) {
    const std::string name = lower_case(folder.filename().string());
    if (name.starts_with('.') || name == "__macosx") continue;
    if (name.ends_with(".zip") && !std::filesystem::exists(root / "landscapes" / folder.stem()))
      refuse(folder, "", "is an archive: unpack it, so that its folder is in landscapes, and remove it");
    if (name == "landscape.ini") refuse(folder, "", "needs a folder of its own, whose name goes into links");
    if (!std::filesystem::is_directory(folder)) continue;
    const auto ini = landscape_ini_in(folder, 1);
    if (!ini) refuse(folder, "", "has no landscape.ini");
    found.push_back(*ini);
  }
  if (is_users) {
    for (const std::filesystem::path& folder : std::filesystem::directory_iterator(root, absent)) {
      if (const auto ini = landscape_ini_in(folder, 0)) found.push_back(*ini);
    }
  }
  if (found.size() > most_landscapes)
    refuse(root, "", fmt::format("holds more than {} landscapes", most_landscapes));
  std::ranges::sort(found);
  return found;
}

std::string landscape_slug(const std::filesystem::path& ini) {
  std::string slug = slug_of(ini.parent_path().filename().string());
  if (slug.empty() || slug == "none" ||
      slug.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") != std::string::npos)
    refuse(ini, "",
           "its folder's name goes into links, so it must be of Latin letters and digits, and not \"none\"");
  return slug;
}

int landscape_body(const LandscapePlan& plan, const std::filesystem::path& ini, const Library& library) {
  const auto body = library.find_body(plan.planet);
  if (!body || *body == 0) refuse(ini, "planet", "names no planet or moon that is here");
  return *body;
}

picture::Texture panorama_of(const Landscape& landscape) {
  static const auto clear = std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = [] { return picture::Image{1, 1, 4, {0, 0, 0, 0}}; }, .instant = true});
  const auto load = [&landscape] {
    const Surroundings surroundings(landscape.plan, Surroundings::Reading::whole);
    return surroundings.panorama(surroundings.width(), landscape.top_deg());
  };
  return std::make_shared<const picture::TextureSource>(
      picture::TextureSource{.load = load, .stand_in = clear});
}

}  // namespace

Landscape::Landscape(const std::filesystem::path& ini, const Library& library, bool is_users)
    : slug(landscape_slug(ini)),
      plan(parse_landscape(read_any_text(ini, 1), ini)),
      body(landscape_body(plan, ini, library)),
      is_users(is_users),
      panorama(panorama_of(*this)) {}

const Landscape::Outline& Landscape::outline() const {
  std::call_once(outlined_, [this] {
    constexpr double margin_deg = 2;  // For twigs that fall between its samples.
    const auto reading = is_users ? Surroundings::Reading::whole : Surroundings::Reading::outline;
    const picture::Image sky = Surroundings(plan, reading).panorama(outline_columns, 90);
    outline_.whole_sky = {sky.width, sky.height, 1, {}};
    std::vector<std::uint8_t>& alphas = outline_.whole_sky.bytes;
    for (std::size_t alpha = 3; alpha < sky.bytes.size(); alpha += 4) alphas.push_back(sky.bytes[alpha]);
    const auto row =
        (std::ranges::find_if(alphas, [](int alpha) { return alpha > 2; }) - alphas.begin()) / sky.width;
    outline_.top_deg = std::clamp(90 + margin_deg - 180.0 * static_cast<double>(row) / sky.height, 0.0, 90.0);
  });
  return outline_;
}

float Landscape::cover(double azimuth_deg, double elevation_deg) const {
  const picture::Image& sky = outline().whole_sky;
  const glm::dvec2 at =
      glm::dvec2(glm::mod(azimuth_deg, 360.0), 90 - elevation_deg) * (sky.width / 360.0) - 0.5;
  const glm::ivec2 low(glm::floor(at));
  const glm::dvec2 share = at - glm::dvec2(low);
  const auto alpha = [&](int x, int y) {
    return sky.bytes[sky.offset((low.x + x + sky.width) % sky.width,
                                std::clamp(low.y + y, 0, sky.height - 1))] /
           255.0;
  };
  return static_cast<float>(glm::mix(glm::mix(alpha(0, 0), alpha(1, 0), share.x),
                                     glm::mix(alpha(0, 1), alpha(1, 1), share.x), share.y));
}

Landscapes::Landscapes(const Library& library) {
  if (library.users_folder) {
    for (const std::filesystem::path& ini : landscape_inis(*library.users_folder, true)) {
      if (with_slug(landscape_slug(ini)))
        refuse(ini, "", "its folder has the same name as another landscape's");
      all_.emplace_back(ini, library, true);
    }
  }
  for (const std::filesystem::path& ini : landscape_inis(library.folder, false)) {
    if (!with_slug(landscape_slug(ini))) all_.emplace_back(ini, library, false);
  }
}

std::optional<int> Landscapes::with_slug(std::string_view slug) const {
  const auto found = std::ranges::find(all_, slug, &Landscape::slug);
  return found == all_.end() ? std::nullopt : std::optional(static_cast<int>(found - all_.begin()));
}

void Landscapes::check_users() const {
  for (const Landscape& landscape : all_) {
    if (!landscape.is_users) continue;
    if (landscape.cover(0, 90) > 0.99F && landscape.cover(0, 45) > 0.99F &&
        landscape.cover(180, 45) > 0.99F && !landscape.plan.pictures.empty())
      refuse(landscape.plan.pictures[0], "",
             "hides the whole sky: save it as a PNG in which the sky is transparent");
  }
}

}  // namespace orrery::assets
