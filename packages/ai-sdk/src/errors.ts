import { JournalError } from '@journal/core'

export class ChatChangedError extends JournalError {
  static override readonly code = 'CHAT_CHANGED'
  declare readonly code: 'CHAT_CHANGED'

  constructor() {
    super('The chat has changed since this page loaded it. Load its messages again.')
  }
}
