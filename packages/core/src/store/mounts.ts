import { UnsafeStoreError } from '../errors.js'

/**
 * Refuses a path on a kind of mount where two processes can hold one exclusive lock. `mountinfo` is the text of Linux's
 * `/proc/self/mountinfo`, and `path` has no links in it.
 * @example
 * helpers.assertLocksHold('/data/chats', '21 20 8:1 / /data rw - ext4 /dev/sda1 rw')
 */
export function assertLocksHold(path: string, mountinfo: string): void {
  const { type, options } = mountOf(path, mountinfo)
  const trusted = "If only one process ever opens it, pass durability: 'trusted'."
  // https://github.com/docker/for-mac/issues/7004
  if (type === 'fakeowner') {
    throw new UnsafeStoreError(
      `${path} is on a bind mount of Docker Desktop, where file locks can let two writers in. Use a named volume. ${trusted}`,
    )
  }
  // See nfs(5).
  if (type.startsWith('nfs') && /(^|,)(nolock|local_lock=(all|posix))(,|$)/.test(options)) {
    throw new UnsafeStoreError(
      `${path} is on an NFS mount whose file locks do not reach other machines. Use a local disk. ${trusted}`,
    )
  }
}

/**
 * Refuses a path on a mount from outside a virtual machine, where processes do not share a mapped file's memory.
 * @example
 * helpers.assertMemoryIsShared('/data/chats', '21 20 8:1 / /data rw - ext4 /dev/sda1 rw')
 */
export function assertMemoryIsShared(path: string, mountinfo: string): void {
  const { type } = mountOf(path, mountinfo)
  // https://github.com/NousResearch/hermes-agent/issues/110848 and https://github.com/openclaw/openclaw/pull/120597
  if (/^(fuse\.)?(virtiofs|9p)$/.test(type)) {
    throw new UnsafeStoreError(
      `${path} is on a ${type} mount, such as a container's bind mount, where a write-ahead log can corrupt its ` +
        "database. Use a named volume or a local disk. If you know this mount to be safe, pass durability: 'trusted'.",
    )
  }
}

/** The innermost mount that holds the path, and of several on one point the latest. */
function mountOf(path: string, mountinfo: string) {
  let found = { point: '', type: '', options: '' }
  for (const line of mountinfo.split('\n')) {
    const [place = '', kind = ''] = line.split(' - ')
    const [type = '', , options = ''] = kind.split(' ')
    const escaped = place.split(' ')[4] ?? ''
    const point = escaped.replace(/\\([0-7]{3})/g, (_, octal: string) => String.fromCharCode(Number.parseInt(octal, 8)))
    const holds = point === '/' || `${path}/`.startsWith(`${point}/`)
    if (holds && point.length >= found.point.length) found = { point, type, options }
  }
  return found
}
