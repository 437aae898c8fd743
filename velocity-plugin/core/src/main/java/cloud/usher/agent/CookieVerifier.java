package cloud.usher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import cloud.usher.protocol.CookieKey;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonPrimitive;
import com.google.gson.Strictness;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Says who wrote a cookie, not whether it is still good. A cookie is a compact JWS. */
final class CookieVerifier {
  record Claims(
      String transferId,
      String uuid,
      String server,
      String group,
      String from,
      boolean forced,
      String network,
      String secretGeneration,
      long expiresAtMs) {}

  /** Its message is the refusal, in the words that the log and the roster use. */
  static final class Refused extends Exception {
    private static final long serialVersionUID = 1;

    Refused(String refusal) {
      super(refusal, null, false, false);
    }
  }

  private static final Pattern COMPACT_JWS = Pattern.compile("([\\w-]+)\\.([\\w-]+)\\.([\\w-]*)");
  private static final Gson JSON = new GsonBuilder().setStrictness(Strictness.STRICT).create();
  private static final Base64.Decoder BASE64 = Base64.getUrlDecoder();
  private static final Base64.Encoder TO_BASE64 = Base64.getUrlEncoder().withoutPadding();
  private static final int SIGNATURE_BYTES = 64;
  // The JDK reads a raw Ed25519 key only when it is wrapped as X.509 wraps it.
  private static final byte[] X509_PREFIX = HexFormat.of().parseHex("302a300506032b6570032100");

  private CookieVerifier() {}

  static Claims verify(String cookie, List<CookieKey> keys) throws Refused {
    Matcher parts = COMPACT_JWS.matcher(cookie);
    if (!parts.matches()) throw malformed();
    JsonObject header = decode(parts.group(1));
    String algorithm = text(header, "alg");
    String keyId = text(header, "kid");
    String signedText = cookie.substring(0, parts.end(2));
    boolean genuine =
        algorithm.equals("EdDSA")
            && keys.stream()
                .filter(key -> key.getId().equals(keyId))
                .anyMatch(key -> isSigned(signedText, parts.group(3), key));
    if (!genuine) throw new Refused("forged");
    return claims(decode(parts.group(2)));
  }

  /** Goes through every step with a signature of zeros, for the classes that this loads. */
  static void warmUp() {
    String header = TO_BASE64.encodeToString("{\"alg\":\"EdDSA\",\"kid\":\"\"}".getBytes(UTF_8));
    var key = CookieKey.newBuilder().setPublicKey(TO_BASE64.encodeToString(new byte[32])).build();
    try {
      verify(header + ".e30." + TO_BASE64.encodeToString(new byte[SIGNATURE_BYTES]), List.of(key));
    } catch (Refused expected) {
      // The verdict is of no interest.
    }
  }

  private static Claims claims(JsonObject body) throws Refused {
    String kind = text(body, "knd");
    if (!kind.equals("forced") && !kind.equals("switch")) throw malformed();
    if (!(body.get("exp") instanceof JsonPrimitive expiry && expiry.isNumber())) throw malformed();
    double seconds = expiry.getAsDouble();
    if (seconds != Math.rint(seconds) || Math.abs(seconds) >= 0x1p53) throw malformed();
    return new Claims(
        text(body, "jti"),
        text(body, "sub"),
        text(body, "srv"),
        body.has("grp") ? text(body, "grp") : "",
        body.has("frm") ? text(body, "frm") : "",
        kind.equals("forced"),
        text(body, "net"),
        text(body, "gen"),
        (long) seconds * 1000);
  }

  private static JsonObject decode(String part) throws Refused {
    try {
      String json = UTF_8.newDecoder().decode(ByteBuffer.wrap(bytesOf(part))).toString();
      // Gson would skip a byte order mark, which JSON does not allow.
      if (json.startsWith("\uFEFF")) throw malformed();
      if (JSON.fromJson(json, JsonElement.class) instanceof JsonObject object) return object;
      throw malformed();
    } catch (CharacterCodingException | IllegalArgumentException | JsonParseException e) {
      throw malformed();
    }
  }

  private static String text(JsonObject object, String name) throws Refused {
    if (object.get(name) instanceof JsonPrimitive value && value.isString()) {
      return value.getAsString();
    }
    throw malformed();
  }

  private static boolean isSigned(String text, String signature, CookieKey key) {
    try {
      byte[] raw = BASE64.decode(key.getPublicKey());
      var wrapped = ByteBuffer.allocate(X509_PREFIX.length + raw.length).put(X509_PREFIX).put(raw);
      var spec = new X509EncodedKeySpec(wrapped.array());
      Signature verifier = Signature.getInstance("Ed25519");
      verifier.initVerify(KeyFactory.getInstance("Ed25519").generatePublic(spec));
      verifier.update(text.getBytes(UTF_8));
      byte[] bytes = bytesOf(signature);
      // The JDK accepts a signature with zeros after it.
      return bytes.length == SIGNATURE_BYTES && verifier.verify(bytes);
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      // A key or a signature that cannot be read vouches for nothing.
      return false;
    }
  }

  /** Throws on spare bits, which would give one cookie many spellings. */
  private static byte[] bytesOf(String part) {
    byte[] bytes = BASE64.decode(part);
    if (TO_BASE64.encodeToString(bytes).equals(part)) return bytes;
    throw new IllegalArgumentException("not canonical base64url");
  }

  private static Refused malformed() {
    return new Refused("malformed");
  }
}
