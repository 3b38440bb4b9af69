package dev.foldsmith.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.foldsmith.control.Service;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A server-side dry run of each overlay, in which a warning of the restricted pod security level is an error. */
class KubernetesCheck {
    private static final Path K8S = Deployment.HOME.resolve("k8s");

    private String server;

    @Test
    void theManifestsPassARealApiServer(@TempDir Path folder) throws IOException, GeneralSecurityException {
        try (Programs programs = new Programs(folder)) {
            startServer(programs, folder);
            String standIn = Deployment.HOME
                    .resolve("system-tests/src/test/resources/any-scaled-object.yaml")
                    .toString();
            kubectl(programs, "create", "-f", System.getenv().getOrDefault("KEDA_CRD", standIn))
                    .succeeded();
            kubectl(programs, "wait", "--for=condition=established", "crd/scaledobjects.keda.sh")
                    .succeeded();
            kubectl(programs, "apply", "-f", K8S.resolve("base/namespace.yaml").toString())
                    .succeeded();

            for (Path overlay : List.of(
                    K8S.resolve("overlays/trial"), K8S.resolve("overlays/existing"), variant(folder, "alive2", ""))) {
                String accepted = dryRun(programs, overlay).succeeded();
                assertThat(Service.values())
                        .allMatch(service -> accepted.contains("deployment.apps/" + service.label()));
                System.out.printf(
                        "%s: %d objects pass%n",
                        overlay.getFileName(), accepted.lines().count());
            }
            String root = """
                    patches:
                      - target: {kind: Deployment, name: verifier}
                        patch: '[{"op": "replace", "path": "/spec/template/spec/securityContext/runAsUser", "value": 0}]'
                    """;
            assertThat(dryRun(programs, variant(folder, "as-root", root)).output())
                    .contains("would violate PodSecurity");
        }
    }

    /** The trial overlay with both components. */
    private static Path variant(Path folder, String name, String more) throws IOException {
        Path overlay = Files.createDirectory(folder.resolve(name)).toRealPath();
        Files.writeString(
                overlay.resolve("kustomization.yaml"),
                "namespace: foldsmith\nresources: ['%1$s/overlays/trial']\ncomponents: ['%1$s/components/keda', '%1$s/components/alive2']\n"
                                .formatted(overlay.relativize(K8S))
                        + more);
        return overlay;
    }

    private Programs.Run dryRun(Programs programs, Path overlay) throws IOException {
        return kubectl(
                programs,
                "apply",
                "--dry-run=server",
                "--validate=strict",
                "--warnings-as-errors",
                "-k",
                overlay.toString());
    }

    private void startServer(Programs programs, Path folder) throws IOException, GeneralSecurityException {
        String store = "http://127.0.0.1:" + Programs.freePort();
        String peer = "http://127.0.0.1:" + Programs.freePort();
        int port = Programs.freePort();
        server = "https://127.0.0.1:" + port;
        String token = UUID.randomUUID().toString();
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        Files.writeString(
                folder.resolve("account.key"),
                "-----BEGIN PRIVATE KEY-----\n" + Base64.getMimeEncoder().encodeToString(key)
                        + "\n-----END PRIVATE KEY-----\n");
        Files.writeString(folder.resolve("tokens.csv"), token + ",check,check,system:masters\n");
        Files.writeString(folder.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                current-context: check
                contexts: [{name: check, context: {cluster: check, user: check}}]
                clusters: [{name: check, cluster: {server: "%s", certificate-authority: certificates/apiserver.crt}}]
                users: [{name: check, user: {token: "%s"}}]
                """.formatted(server, token));
        programs.start(
                "etcd",
                Map.of(),
                List.of(
                        "etcd",
                        "--data-dir=etcd",
                        "--listen-client-urls=" + store,
                        "--advertise-client-urls=" + store,
                        "--listen-peer-urls=" + peer,
                        "--initial-advertise-peer-urls=" + peer,
                        "--initial-cluster=default=" + peer));
        programs.start(
                "api",
                Map.of(),
                List.of(
                        "kube-apiserver",
                        "--etcd-servers=" + store,
                        "--bind-address=127.0.0.1",
                        "--secure-port=" + port,
                        "--advertise-address=127.0.0.1",
                        "--endpoint-reconciler-type=none",
                        "--cert-dir=certificates",
                        "--token-auth-file=tokens.csv",
                        "--authorization-mode=RBAC",
                        "--service-cluster-ip-range=10.0.0.0/24",
                        "--service-account-issuer=" + server,
                        "--service-account-key-file=account.key",
                        "--service-account-signing-key-file=account.key"));
        Deployment.eventually()
                .pollInterval(Duration.ofMillis(500))
                .until(() -> kubectl(programs, "get", "--raw=/readyz").status() == 0);
    }

    private Programs.Run kubectl(Programs programs, String... arguments) throws IOException {
        return programs.run(Stream.concat(
                        Stream.of("kubectl", "--kubeconfig=kubeconfig", "--cache-dir=cache", "--server=" + server),
                        Stream.of(arguments))
                .toArray(String[]::new));
    }
}
