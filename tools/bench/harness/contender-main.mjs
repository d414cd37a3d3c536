// The process of one contender.
import { monitorEventLoopDelay } from 'node:perf_hooks'
import { setTimeout as sleep } from 'node:timers/promises'
import { inspect } from 'node:util'
import { profile } from './profile.mjs'

const LOOP_RESOLUTION_MS = 2

const [module, config] = process.argv.slice(2)
const starting = import(module).then(({ contender }) => contender(JSON.parse(config)))
let trial

const steps = {
  ready: () => {},

  async start(workloads, name, ...args) {
    trial = await workloads[name](...args)
  },

  async sample(_, ms) {
    const delays = monitorEventLoopDelay({ resolution: LOOP_RESOLUTION_MS })
    delays.enable()
    // The monitor measures between ticks, so it needs one on each side of work that never yields.
    await sleep(LOOP_RESOLUTION_MS + 1)
    const sample = await trial.sample(ms)
    await sleep(LOOP_RESOLUTION_MS + 1)
    delays.disable()
    const loopDelayMs = Math.max(0, delays.percentile(99) / 1e6 - LOOP_RESOLUTION_MS)
    return { ...sample, loopDelayMs }
  },

  profile: (_, ms, file) => profile(() => trial.sample(ms), file),

  async finish() {
    await trial.finish?.()
    trial = undefined
    // Now, and not in the background during another's turn.
    globalThis.gc()
  },

  run: (workloads, name, ...args) => workloads[name](...args),
}

async function answer({ step, args }) {
  try {
    process.send({ result: await steps[step](await starting, ...args) })
  } catch (error) {
    process.send({ error: inspect(error) })
  }
}

process.on('message', (message) => void answer(message))
process.on('disconnect', () => process.exit())
