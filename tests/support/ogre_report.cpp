// Loads a DotScene in Ogre 14, with no window, and prints what Ogre made of it as JSON.
//
//     ogre14-report MEDIA SCENE [SECONDS...]
//
// The animations of each track that $TRACKS names are played together, and so are all the others.
#include <Bullet/OgreBullet.h>
#include <Ogre.h>
#include <OgreCodec.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreRTShaderSystem.h>

#include <iomanip>
#include <iostream>

using namespace Ogre;
using Fields = std::map<String, String>;

static String quoted(const String &text) {
    std::ostringstream out;
    out << std::quoted(text);
    return StringUtil::replaceAll(out.str(), "\n", " ");
}

static String list(const StringVector &items, const char *brackets = "[]") {
    String text;
    for (const auto &item : items)
        text += (text.empty() ? "" : ",") + item;
    return brackets[0] + text + brackets[1];
}

static String object(const Fields &fields) {
    StringVector items;
    for (const auto &[key, value] : fields)
        items.push_back(::quoted(key) + ":" + value);
    return list(items, "{}");
}

static String number(double value) {
    return StringUtil::format("%.9g", value);
}

static String numbers(const float *values, size_t count) {
    StringVector items;
    for (size_t i = 0; i < count; i++)
        items.push_back(number(values[i]));
    return list(items);
}

static String matrix(Node *node) {
    return numbers(Matrix4(node->_getFullTransform())[0], 16);
}

static std::vector<SceneNode *> below(Node *parent) {
    std::vector<SceneNode *> found;
    for (Node *child : parent->getChildren()) {
        found.push_back(static_cast<SceneNode *>(child));
        for (SceneNode *each : below(child))
            found.push_back(each);
    }
    return found;
}

static StringVector from_environment(const char *name) {
    const char *value = std::getenv(name);
    return StringUtil::split(value ? value : "", ",");
}

// Ogre cannot list a node's keys, so the environment names them.
static String user_data(Node *node) {
    Fields fields;
    for (const auto &key : from_environment("KEYS")) {
        const Any &value = node->getUserObjectBindings().getUserAny(key);
        if (const auto *text = any_cast<String>(&value))
            fields[key] = ::quoted(*text);
        else if (const auto *flag = any_cast<bool>(&value))
            fields[key] = *flag ? "true" : "false";
        else if (const auto *whole = any_cast<int>(&value))
            fields[key] = std::to_string(*whole);
        else if (value.has_value())
            fields[key] = StringUtil::format("%f", any_cast<Real>(value));
    }
    return object(fields);
}

// As docs/ogre.md has it.
static String add_body(Bullet::DynamicsWorld &world, SceneNode *node, Entity *entity) {
    static const std::map<String, Bullet::ColliderType> types = {
        {"box", Bullet::CT_BOX},           {"sphere", Bullet::CT_SPHERE},
        {"cylinder", Bullet::CT_CYLINDER}, {"capsule", Bullet::CT_CAPSULE},
        {"trimesh", Bullet::CT_TRIMESH},   {"hull", Bullet::CT_HULL},
        {"compound", Bullet::CT_COMPOUND}};
    const auto &data = node->getUserObjectBindings();
    if (!data.getUserAny("collider").has_value())
        return "null";
    btRigidBody *body = world.addRigidBody(any_cast<Real>(data.getUserAny("mass")), entity,
                                           types.at(any_cast<String>(data.getUserAny("collider"))));
    btVector3 low, high;
    body->getAabb(low, high);
    return object({{"shape", ::quoted(body->getCollisionShape()->getName())},
                   {"mass", number(body->getMass())},
                   {"size", numbers(Bullet::convert(high - low).ptr(), 3)}});
}

static String describe(Bullet::DynamicsWorld &world, SceneNode *node) {
    Fields fields = {{"parent", ::quoted(node->getParent()->getName())},
                     {"world", matrix(node)},
                     {"data", user_data(node)}};
    for (MovableObject *attached : node->getAttachedObjects()) {
        if (auto *entity = dynamic_cast<Entity *>(attached)) {
            fields["material"] = ::quoted(entity->getSubEntity(0)->getMaterialName());
            fields["body"] = add_body(world, node, entity);
        } else if (auto *light = dynamic_cast<Light *>(attached)) {
            fields["light"] =
                object({{"type", number(light->getType())},
                        {"direction", numbers(light->getDerivedDirection().ptr(), 3)},
                        {"colour", numbers(light->getDiffuseColour().ptr(), 3)},
                        {"cone", number(light->getSpotlightOuterAngle().valueRadians())},
                        {"shadows", number(light->getCastShadows())}});
        } else if (auto *camera = dynamic_cast<Camera *>(attached)) {
            fields["camera"] =
                object({{"direction", numbers(camera->getDerivedDirection().ptr(), 3)},
                        {"aspect", number(camera->getAspectRatio())},
                        {"near", number(camera->getNearClipDistance())},
                        {"far", number(camera->getFarClipDistance())}});
        }
    }
    return object(fields);
}

static String clip_of(const String &animation) {
    for (const auto &track : from_environment("TRACKS"))
        if (StringUtil::endsWith(animation, "/" + track, false))
            return track;
    return "timeline";
}

static String play(SceneManager *scene, const String &clip, const std::vector<float> &times) {
    StringVector poses;
    for (float time : times) {
        for (const auto &[name, state] : scene->getAnimationStates()) {
            state->setEnabled(clip_of(name) == clip);
            state->setLoop(false);
            state->setTimePosition(time);
            scene->getAnimation(name)->getNodeTrack(0)->getAssociatedNode()->resetToInitialState();
        }
        scene->_applySceneAnimations();
        scene->getRootSceneNode()->_update(true, true);
        Fields pose;
        for (SceneNode *node : below(scene->getRootSceneNode()))
            pose[node->getName()] = matrix(node);
        poses.push_back(object(pose));
    }
    return list(poses);
}

// For each material, the sub-render states that its script asks of the shader generator.
static String generated_stages() {
    auto &generator = RTShader::ShaderGenerator::getSingleton();
    Fields materials;
    for (const auto &entry : MaterialManager::getSingleton().getResourceIterator()) {
        const auto &material = static_cast<const Material &>(*entry.second);
        StringVector stages;
        if (generator.hasShaderBasedTechnique(material, MSN_DEFAULT, MSN_SHADERGEN))
            for (auto *it : generator.getRenderState(MSN_SHADERGEN, material)->getSubRenderStates())
                stages.push_back(::quoted(it->getType()));
        materials[material.getName()] = list(stages);
    }
    return object(materials);
}

// With no render system there is room for no texture, and Ogre crashes in trying to make some.
static void remove_texture_units() {
    for (const auto &entry : MaterialManager::getSingleton().getResourceIterator())
        for (Technique *technique : static_cast<Material &>(*entry.second).getTechniques())
            for (Pass *pass : technique->getPasses())
                pass->removeAllTextureUnitStates();
}

struct Complaints : LogListener {
    StringVector all;
    void messageLogged(const String &text, LogMessageLevel level, bool, const String &,
                       bool &) override {
        if (level >= LML_WARNING)
            all.push_back(::quoted(text));
    }
};

static void report(const String &media, const String &file, const std::vector<float> &times) {
    Complaints complaints;
    (new LogManager)->createLog("", true, false, true)->addListener(&complaints);
    auto *root = new Root("", "", "");
    [[maybe_unused]] static auto *buffers = new DefaultHardwareBufferManager;
    [[maybe_unused]] static auto *textures = new DefaultTextureManager;
    root->loadPlugin(PLUGINS "/Codec_STBI");
    root->loadPlugin(PLUGINS "/Plugin_DotScene");
    MaterialManager::getSingleton().initialise();
    RTShader::ShaderGenerator::initialize();
    auto &resources = ResourceGroupManager::getSingleton();
    resources.addResourceLocation(media, "FileSystem", RGN_DEFAULT);
    for (const char *folder : {"/levels", "/meshes", "/materials", "/textures"})
        resources.addResourceLocation(media + folder, "FileSystem");
    resources.initialiseAllResourceGroups();
    String stages = generated_stages();
    remove_texture_units();
    SceneManager *scene = root->createSceneManager();
    Codec::getCodec("scene")->decode(resources.openResource(file), scene->getRootSceneNode());

    static auto *world = new Bullet::DynamicsWorld(Vector3::ZERO);
    Fields nodes, lengths, clips;
    for (SceneNode *node : below(scene->getRootSceneNode()))
        nodes[node->getName()] = describe(*world, node);
    for (const auto &[name, state] : scene->getAnimationStates()) {
        lengths[name] = number(state->getLength());
        clips[clip_of(name)];
    }
    for (auto &[clip, poses] : clips)
        poses = play(scene, clip, times);
    std::cout << object({{"nodes", object(nodes)},
                         {"lengths", object(lengths)},
                         {"clips", object(clips)},
                         {"stages", stages},
                         {"ambient", numbers(scene->getAmbientLight().ptr(), 3)},
                         {"complaints", list(complaints.all)}})
              << std::endl;
}

int main(int count, char **arguments) {
    try {
        if (count < 3)
            throw std::invalid_argument("usage: ogre14-report MEDIA SCENE [SECONDS...]");
        std::vector<float> times;
        for (int i = 3; i < count; i++)
            times.push_back(std::stof(arguments[i]));
        report(arguments[1], arguments[2], times);
    } catch (const std::exception &error) {
        std::cerr << error.what() << "\n";
        return 1;
    }
    return 0;
}
