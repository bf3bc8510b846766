// Drives a Verilated core's AXI4-Stream by the protocol in sim/core_lines.go, at the paces of hw/link/pace.go. It reads
// a whole exchange first and prints last, so the time that it reports runs from words in memory to words in memory.

#include <arpa/inet.h>

#include <chrono>
#include <cinttypes>
#include <cstdio>
#include <vector>

#include "Vfabric.h"
#include "config.h"

namespace {

struct Answer {
  char tag;
  uint64_t clock;
  uint32_t word;
};

bool receive(std::vector<uint32_t>& words, size_t count) {
  words.resize(count);
  if (fread(words.data(), sizeof(uint32_t), count, stdin) != count) return false;
  for (uint32_t& word : words) word = ntohl(word);
  return true;
}

void takeEdge(Vfabric& core) {
  core.clk_i = 0;
  core.eval();
  core.clk_i = 1;
  core.eval();
}

// No output depends on an input of the same clock, so they can be read before the inputs take effect.
void exchange(Vfabric& core, const std::vector<uint32_t>& commands, bool halting, uint64_t patience, std::vector<Answer>& answers) {
  size_t sent = 0;
  bool offering = false, over = false;
  for (uint64_t clock = 0, waited = 0, told = 0; !over; clock++) {
    const uint32_t scrambled = static_cast<uint32_t>(clock) * 0x9e3779b1u;
    offering = sent < commands.size() && (offering || !halting || scrambled >> 30 != 0);
    core.s_axis_tvalid_i = offering;
    if (offering) core.s_axis_tdata_i = commands[sent];
    core.m_axis_tready_i = !halting || !(clock & 0x80) || scrambled >> 27 == 0;
    waited = core.m_axis_tvalid_o ? 0 : waited + 1;
    if (offering && core.s_axis_tready_o) sent++, offering = false, waited = told = 0;
    if (core.m_axis_tvalid_o && core.m_axis_tready_i) {
      answers.push_back({'w', clock, core.m_axis_tdata_o});
      over = core.m_axis_tlast_o, told++;
    }
    // A faulty core may also report for ever. The commands that wait in its FIFO explain far fewer words.
    if (waited > patience || told > 8 * patience) return answers.push_back({'t', clock, 0});
    takeEdge(core);
  }
}

}  // namespace

int main() {
  Verilated::randSeed(1);
  Verilated::randReset(2);  // so that a missing reset or load shows
  Vfabric core;
#ifdef DENDRA_FLASH
  core.flash_data_i = 1;
#endif
#ifdef DENDRA_SENSOR
  core.sensor_tvalid_i = 0;
#endif
  core.rst_i = 1;
  takeEdge(core);
  core.rst_i = 0;

  std::vector<uint32_t> header, commands;
  std::vector<Answer> answers;
  while (receive(header, 4) && receive(commands, header[0])) {
    answers.clear();
    const auto start = std::chrono::steady_clock::now();
    exchange(core, commands, header[1] != 0, uint64_t{header[2]} << 32 | header[3], answers);
    const std::chrono::nanoseconds elapsed = std::chrono::steady_clock::now() - start;
    answers.push_back({'y', static_cast<uint64_t>(elapsed.count()), 0});
    for (const Answer& a : answers) printf("@dendra %c %" PRIu64 " %" PRIu32 "\n", a.tag, a.clock, a.word);
    fflush(stdout);
  }
}
