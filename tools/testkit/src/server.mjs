import { spawn } from 'node:child_process'
import { randomInt } from 'node:crypto'
import { once } from 'node:events'
import { chown, mkdtemp, open, readFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { waitFor } from './wait-for.mjs'

export const HOST = '127.0.0.1'

/** Postgres and PgBouncer refuse to run as root. */
export const UNPRIVILEGED = process.getuid() === 0 ? { uid: 65534, gid: 65534 } : {}

/** Below the ephemeral range, so no outgoing connection takes the port while its server is down. */
export async function freePort() {
  for (;;) {
    // MinIO refuses 13333, which it keeps for its console even when that is off.
    const port = randomInt(14_000, 32_000)
    const probe = createServer().listen(port, HOST)
    try {
      await once(probe, 'listening')
    } catch (error) {
      if (error.code === 'EADDRINUSE') continue
      throw error
    }
    await once(probe.close(), 'close')
    return port
  }
}

// Its input ends when the test process stops the server or dies, however it dies.
const REAPER = `
while read -r line; do pid=$line; done
if [ -n "$pid" ]; then kill -s "$1" "$pid"; sleep 1; fi
rm -rf "$2"`

/**
 * Runs a program on a loopback port with a folder of its own.
 * `prepare({ dir, port })` runs once and returns the arguments. `ready({ port })` is polled after each start.
 */
export async function startServer({ program, prepare, ready, env = {}, user = {}, stopSignal = 'SIGKILL' }) {
  const dir = await mkdtemp(join(tmpdir(), 'journal-server-'))
  const reaper = spawn('sh', ['-c', REAPER, 'reaper', stopSignal.slice(3), dir], {
    detached: true,
    stdio: ['pipe', 'ignore', 'ignore'],
  })
  reaper.unref()
  reaper.stdin.unref()
  const port = await freePort()
  const logPath = join(dir, 'server.log')
  let args
  let child

  const isRunning = () => child?.pid !== undefined && child.exitCode === null && child.signalCode === null

  async function launch() {
    const log = await open(logPath, 'a')
    const stdio = ['ignore', log.fd, log.fd]
    child = spawn(program, args, { ...user, cwd: dir, env: { ...process.env, ...env }, stdio })
    child.unref()
    reaper.stdin.write(`${child.pid ?? ''}\n`)
    child.once('exit', () => reaper.stdin.write('\n'))
    await Promise.all([once(child, 'spawn'), log.close()])
  }

  async function start({ relaunch }) {
    await launch()
    const state = await waitFor(
      async () => {
        if (isRunning()) return (await ready({ port })) && 'ready'
        if (!relaunch) return 'exited'
        await launch()
      },
      { what: program },
    ).catch((error) => error)
    if (state !== 'ready')
      throw new Error(`${program} did not start:\n${await readFile(logPath, 'utf8')}`, { cause: state })
  }

  async function end(signal) {
    if (!isRunning()) return
    child.ref()
    child.kill(signal)
    await once(child, 'exit')
  }

  async function stop() {
    await end(stopSignal)
    if (reaper.stdin.writableEnded) return
    reaper.ref()
    reaper.stdin.end()
    await once(reaper, 'exit')
  }

  try {
    if (user.uid) await chown(dir, user.uid, user.gid)
    args = await prepare({ dir, port })
    await start({ relaunch: false })
  } catch (error) {
    await stop()
    throw error
  }

  return {
    host: HOST,
    port,
    dir,
    stop,
    kill: () => end('SIGKILL'),
    async restart() {
      await end('SIGKILL')
      // Postgres refuses to start until the last backend of the killed server has noticed and gone.
      await start({ relaunch: true })
    },
  }
}
