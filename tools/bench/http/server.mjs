// The process of one side's server, with its writer.
import { Events } from '../stores/events.mjs'
import { SIDES } from './sides.mjs'

export async function contender({ name, place }) {
  const server = await (await SIDES[name]()).serve(place)
  let events
  return {
    url: () => server.url,
    create: (thread) => server.create(thread),
    async write(thread, position, count, appendSize) {
      events ??= new Events('plain')
      for (let at = position; at < position + count; at += appendSize) {
        await server.append(thread, events.take(at, Math.min(appendSize, position + count - at)))
      }
    },
    cpuUs() {
      const { user, system } = process.cpuUsage()
      return user + system
    },
    peakRssMb: () => process.resourceUsage().maxRSS / 1024,
  }
}
