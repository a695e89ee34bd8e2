import { msg } from '../wording/message';

/** The encodings offered by name. Any other that iconv-lite knows can be typed on the command line. */
export const ENCODING_LABELS = {
  'utf-8': 'Unicode (UTF-8)',
  'utf-16': 'Unicode (UTF-16)',
  'windows-1252': msg`Western (Windows-1252)`,
  'windows-1250': msg`Central European (Windows-1250)`,
  'windows-1258': msg`Vietnamese (Windows-1258)`,
  tcvn: msg`Vietnamese (TCVN 5712, ABC)`,
  viscii: msg`Vietnamese (VISCII)`,
  gbk: msg`Simplified Chinese (GBK)`,
  big5: msg`Traditional Chinese (Big5)`,
} as const;
