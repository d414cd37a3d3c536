// The other process of latency-remote.
import { Subject } from '../stores/subject.mjs'
import { Audience } from './observers.mjs'

export async function contender(config) {
  const subject = await Subject.load(config)
  const instance = await subject.open({ observers: 1 })
  let audience
  return {
    async observe(name) {
      audience = new Audience(subject, await instance.thread(name, {}), 1)
    },
    reach: (length) => audience.reach(length),
    stop: () => audience.stop(),
  }
}
