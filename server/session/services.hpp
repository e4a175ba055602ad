#pragma once

#include "server/session/hub.hpp"
#include "server/session/idle_stills.hpp"
#include "server/session/timers.hpp"

namespace orrery::session {

/// What all rooms share.
struct Services {
  const scene::Opener& scenes;
  pipeline::Queue& queue;
  HostClock& clock;
  Signer signer;
  Limits limits;

  Timers timers{clock};
  IdleStills idle_stills{timers, clock};
  Metrics metrics;
  std::uint64_t stamps = 0;      ///< The last number that a Stamp was given.
  int encoders = 0;              ///< H.264 streams that rooms hold.
  double small_frame_s = 0.012;  ///< The renderer's recent time for a moving frame of the smallest size.
};

}  // namespace orrery::session
