import { memoryStore } from '@journal/memory'

export default function setup() {
  const store = memoryStore()
  console.log('A store may log.')
  // A handle that is never released must not keep the command from exiting.
  setInterval(() => {}, 1000)
  if (process.env.BUG === 'unhandled') store.open = () => void Promise.reject(new Error('nobody awaits this'))
  if (process.env.BUG === 'refuses nothing') store.append = () => 1
  return { open: () => store }
}
