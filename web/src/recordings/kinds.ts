// Which files are sounds or videos. The Data panel asks before it loads their bundle.

const SOUND_ENDINGS = /\.(wav|mp3|m4a|aac|og[ag]|opus|flac|weba|caf|aiff?)$/i;
const VIDEO_ENDINGS = /\.(mp4|m4v|mov|webm|mkv|3gp|avi|m2?ts|mpe?g|wmv|gif)$/i;

export function isVideo(file: File): boolean {
  return file.type.startsWith("video/") || VIDEO_ENDINGS.test(file.name);
}

export function isRecording(file: File): boolean {
  return isVideo(file) || file.type.startsWith("audio/") || SOUND_ENDINGS.test(file.name);
}
