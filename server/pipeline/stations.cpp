#include "server/pipeline/stations.hpp"

#include <algorithm>

#include "server/pipeline/work.hpp"

namespace orrery::pipeline {

Stations::Stations(const char* thread_name, Priority priority, const gl::RendererOptions& options, int cores)
    : thread_name_(thread_name), priority_(priority), options_(options), cores_(cores) {
  RenderThread& thread = start(false).thread;
  thread.run([&] { options_.sibling = &thread.renderer(); });
  most_solos_ = first_renderer().solos();
}

Stations::~Stations() {
  // The first is the others' sibling, and must outlive them.
  while (!all_.empty()) all_.pop_back();
}

int Stations::busy() const {
  return static_cast<int>(std::ranges::count_if(all_, [](const Station& one) { return one.turns > 0; }));
}

int Stations::count(bool solo) const {
  return static_cast<int>(std::ranges::count(all_, solo, &Station::is_solo));
}

Station& Stations::start(bool solo) {
  gl::RendererOptions options = options_;
  if (solo) options.solo = count(true);
  return all_.emplace_back(thread_name_, priority_, options);
}

Station& Stations::least_busy(bool solo) {
  Station* least = nullptr;
  for (Station& station : all_) {
    if (station.is_solo == solo && (least == nullptr || station.turns < least->turns)) least = &station;
  }
  const int most = solo ? most_solos_ : cores_ - std::max(most_solos_ - 1, 0);
  return least != nullptr && (least->turns == 0 || count(solo) == most) ? *least : start(solo);
}

Station& Stations::for_motion(const Lane& lane, int rivals) {
  constexpr double kept_s = 0.25;
  if (most_solos_ == 0) return shared();
  // Whoever moved first keeps all the cores, and does not wait while a newcomer's first sights load.
  if (first().turns == 0 && rivals < 2 && (mover_ == &lane || steady_s() > moved_at_s_ + kept_s)) {
    mover_ = &lane;
    moved_at_s_ = steady_s();
    return first();
  }
  Station& solo = least_busy(true);
  return solo.turns > 0 && most_solos_ < cores_ && busy() < cores_ ? shared() : solo;
}

std::vector<Station*> Stations::solos() {
  while (count(true) < most_solos_) start(true);
  std::vector<Station*> solos;
  for (Station& station : all_) {
    if (station.is_solo) solos.push_back(&station);
  }
  return solos;
}

}  // namespace orrery::pipeline
