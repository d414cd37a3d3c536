// The page's address holds all of the reader's place, so a reload, Back and a link that is sent all lead to it.
import { useLayoutEffect, useState } from 'preact/hooks'
import { type Address, formatAddress, parseAddress } from '../src/inspector/address.js'

/** Browsers limit how often a page may change its address. */
const WRITE_EVERY_MS = 300

export interface Visit {
  readonly address: Address
  /** Grows when the reader goes somewhere, and not when they only scroll or select. */
  readonly number: number
}

let visit: Visit = { address: addressOfPage(), number: 0 }
let show: (visit: Visit) => void
let latestGesture: string | undefined
let writer: ReturnType<typeof setTimeout> | undefined

export function useVisit(): Visit {
  const [shown, setShown] = useState(visit)
  show = setShown
  useLayoutEffect(() => {
    addEventListener('popstate', () => {
      cancelWrite()
      latestGesture = undefined
      show((visit = { address: addressOfPage(), number: visit.number + 1 }))
    })
    addEventListener('beforeunload', write)
  }, [])
  return shown
}

export function currentVisit(): Visit {
  return visit
}

/** Goes somewhere, with an entry in the history. The steps of one gesture, such as typing, share theirs. */
export function go(changes: Partial<Address>, gesture?: string): void {
  const address = { ...visit.address, ...changes }
  const isNewEntry = gesture === undefined || gesture !== latestGesture
  if (isNewEntry && formatAddress(address) !== formatAddress(visit.address)) {
    write()
    history.pushState(null, '', linkTo(address))
    latestGesture = gesture
  }
  const onlySelects = Object.keys(changes).join() === 'event'
  change({ address, number: visit.number + (onlySelects ? 0 : 1) })
}

/** Notes where the reader is, without moving them. */
export function remember(changes: Partial<Address>): void {
  const address = { ...visit.address, ...changes }
  if (formatAddress(address) !== formatAddress(visit.address)) change({ ...visit, address })
}

export function linkTo(address: Address): string {
  return new URL(`#${formatAddress(address)}`, location.href).href
}

/** A link that names only an event leads to it. */
function addressOfPage(): Address {
  const address = parseAddress(location.hash.slice(1))
  return { ...address, events: address.events || address.event }
}

function change(next: Visit): void {
  show((visit = next))
  writer ??= setTimeout(write, WRITE_EVERY_MS)
}

function write(): void {
  if (writer !== undefined) history.replaceState(null, '', linkTo(visit.address))
  cancelWrite()
}

function cancelWrite(): void {
  clearTimeout(writer)
  writer = undefined
}
