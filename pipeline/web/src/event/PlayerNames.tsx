import { api, data } from "../api";
import { useAnswer } from "../ui/controls";

/** What a field with `list="players"` offers. */
export function PlayerNames() {
  const { value } = useAnswer(() => data(api.GET("/api/players")), []);
  return (
    <datalist id="players">
      {value?.map((name) => (
        <option key={name} value={name} />
      ))}
    </datalist>
  );
}
