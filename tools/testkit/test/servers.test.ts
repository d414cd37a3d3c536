import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { existsSync } from 'node:fs'
import { connect } from 'node:net'
import { findProgram, startMinio, startPostgres, startRedis, waitFor } from '@journal/testkit'
import { expect, onTestFinished, test, vi } from 'vitest'

async function reach(port) {
  const socket = connect(port, '127.0.0.1')
  await once(socket, 'connect')
  socket.destroy()
}

test.for([
  ['Postgres', startPostgres],
  ['Redis', startRedis],
  ['MinIO', startMinio],
])('%s can be killed, restarted on its port and stopped without a trace', async ([, start]) => {
  const server = await start()
  await server.kill()
  await expect(reach(server.port)).rejects.toThrow('ECONNREFUSED')
  await server.restart()
  await reach(server.port)
  await server.stop()
  await expect(reach(server.port)).rejects.toThrow('ECONNREFUSED')
  expect(existsSync(server.dir)).toBe(false)
})

test('a server goes when the process that started it is killed', async () => {
  const script = `
    import { startRedis } from '@journal/testkit'
    console.log(JSON.stringify(await startRedis()))
    process.kill(process.pid, 'SIGKILL')`
  const [output] = await once(spawn(process.execPath, ['--input-type=module', '-e', script]).stdout, 'data')
  const { dir, port } = JSON.parse(output)
  await waitFor(() => !existsSync(dir))
  await expect(reach(port)).rejects.toThrow('ECONNREFUSED')
})

test('a server that cannot start fails with its log', async () => {
  await expect(startRedis({ args: ['--no-such-setting', 'yes'] })).rejects.toThrow('no-such-setting')
})

test('a missing program fails with what to install', async () => {
  vi.stubEnv('PATH', '')
  onTestFinished(() => vi.unstubAllEnvs())
  await expect(findProgram('minio')).rejects.toThrow(/Install MinIO.*JOURNAL_S3_URL.*micromamba/)
})
