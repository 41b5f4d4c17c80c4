import { formatAge, formatTime } from "../text/time";
import { useNow } from "./useNow";

export function Age({ time }: { time: string }) {
  return (
    <time dateTime={time} title={formatTime(time)}>
      {formatAge(time, useNow())}
    </time>
  );
}
