export { absent as default } from '@journal/memory'
