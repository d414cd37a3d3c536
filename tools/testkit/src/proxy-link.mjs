import { connect } from 'node:net'
import { splitterFor } from './notifications.mjs'

// Time for the rest of a held request to arrive before its sender is cut off.
const QUIET_MS = 100

/** One client's connection through the proxy. `faults` and `counts` are shared by all of them. */
export class ProxyLink {
  #client
  #server
  #scheme
  #faults
  #counts
  #awaitingReply = false
  #split
  #held
  #onReply

  constructor(client, target, faults, counts) {
    this.#client = client
    this.#server = connect({ host: target.hostname, port: Number(target.port), noDelay: true })
    this.#scheme = target.protocol
    this.#faults = faults
    this.#counts = counts
    client.on('data', (chunk) => this.#later(() => this.#request(chunk)))
    client.on('close', () => this.#later(() => this.#held || this.#server.end()))
    this.#server.on('data', (chunk) => this.#later(() => this.#reply(chunk)))
    this.closed = new Promise((resolve) => this.#server.on('close', resolve))
    this.#server.on('close', () => this.#later(() => client.end()))
    for (const socket of [client, this.#server]) socket.on('error', () => {})
  }

  cut() {
    this.#client.destroy()
    this.#server.destroy()
  }

  #later(step) {
    if (this.#faults.latencyMs) setTimeout(() => step(), this.#faults.latencyMs / 2)
    else step()
  }

  #request(chunk) {
    // A stream with a hole in it cannot be resumed, so such a connection stays silent until it is cut.
    this.swallowed ||= this.#faults.blackHole
    if (this.swallowed) return
    this.#counts.bytesSent += chunk.length
    if (!this.#awaitingReply) this.#counts.roundTrips++
    this.#awaitingReply = true
    this.#split ??= splitterFor(this.#scheme, chunk)
    if (!this.#held && !this.#onReply) this.#spring(chunk)
    if (!this.#held) return void this.#server.write(chunk)
    this.#held.chunks.push(chunk)
    this.#held.timer.refresh()
  }

  #spring(chunk) {
    const { traps } = this.#faults
    const index = traps.findIndex((trap) => trap.matches(chunk))
    if (index < 0) return
    const [trap] = traps.splice(index, 1)
    if (trap.kind === 'hold') this.#hold(trap)
    else this.#cutReply(trap)
  }

  #cutReply({ afterBytes, sprung }) {
    let allowance = afterBytes
    this.#onReply = (chunk) => {
      if (chunk.length <= allowance) {
        allowance -= chunk.length
        return this.#client.write(chunk)
      }
      this.#client.end(chunk.subarray(0, allowance))
      this.#server.destroy()
      sprung()
    }
  }

  #hold({ cutClient, sprung }) {
    const chunks = []
    const deliver = async () => {
      const answered = new Promise((resolve) => {
        this.#onReply = resolve
      })
      this.#server.write(Buffer.concat(chunks))
      await Promise.race([answered, this.closed])
      this.cut()
    }
    const timer = setTimeout(() => {
      if (cutClient) this.#client.destroy()
      sprung({ deliver })
    }, QUIET_MS)
    this.#held = { chunks, timer }
  }

  #reply(chunk) {
    this.swallowed ||= this.#faults.blackHole
    if (this.swallowed) return
    this.#counts.bytesReceived += chunk.length
    // HTTP's go-ahead for a large body is not yet the answer.
    if (chunk.length < 32 && chunk.includes('HTTP/1.1 100 ')) return void this.#client.write(chunk)
    this.#awaitingReply = false
    if (this.#onReply) return void this.#onReply(chunk)
    for (const { bytes, isNotification } of this.#split?.(chunk) ?? [{ bytes: chunk }]) {
      if (isNotification) this.#counts.notifications++
      if (isNotification && this.#faults.dropNotifications) this.#counts.droppedNotifications++
      else this.#client.write(bytes)
    }
  }
}
